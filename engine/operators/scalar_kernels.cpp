#include "engine/operators/scalar_kernels.h"

#include <cmath>

#include "model/data/sql_text.h"

namespace revenant::engine::kernels {
namespace {

using model::Column;
using model::Type;
using Kind = model::Expression::Kind;

/// `compute(row, out)` appends the result for a row without NULLs, or returns an error.
template <class Compute>
Fallible<Column> for_known_rows(Type result, const Column& left, const Column& right,
                                const Compute& compute) {
  Column out(result);
  out.reserve(left.size());
  for (std::size_t row = 0; row < left.size(); ++row) {
    if (left.is_null(row) || right.is_null(row)) {
      out.add_null();
    } else if (const auto error = compute(row, out); !error.empty()) {
      return query_failure(error);
    }
  }
  return out;
}

std::string_view integer_arithmetic(Kind kind, std::int64_t left, std::int64_t right, Column& out) {
  if ((kind == Kind::divide || kind == Kind::modulo) && right == 0) return model::kDivisionByZero;
  std::int64_t result = 0;
  bool overflow = false;
  if (kind == Kind::add) overflow = __builtin_add_overflow(left, right, &result);
  if (kind == Kind::subtract) overflow = __builtin_sub_overflow(left, right, &result);
  if (kind == Kind::multiply) overflow = __builtin_mul_overflow(left, right, &result);
  if (kind == Kind::divide && right == -1) overflow = __builtin_sub_overflow(0, left, &result);
  if (kind == Kind::divide && right != -1) result = left / right;
  if (kind == Kind::modulo && right != -1) result = left % right;
  out.add_integer(result);
  if (out.type() != Type::date) return overflow ? model::kBigintOutOfRange : "";
  return overflow || result < model::kFirstDay || result > model::kLastDay ? model::kDateOutOfRange
                                                                           : "";
}

std::string_view real_arithmetic(Kind kind, double left, double right, Column& out) {
  if (kind == Kind::divide && right == 0 && !std::isnan(left)) return model::kDivisionByZero;
  double result = left + right;
  if (kind == Kind::subtract) result = left - right;
  if (kind == Kind::multiply) result = left * right;
  if (kind == Kind::divide) result = left / right;
  out.add_real(model::canonical(result));
  if (std::isinf(left) || std::isinf(right)) return "";
  if (std::isinf(result)) return model::kDoubleOverflow;
  const bool scales = kind == Kind::multiply || kind == Kind::divide;
  return scales && result == 0 && left != 0 && right != 0 ? model::kDoubleUnderflow : "";
}

bool ends_in_escape(std::string_view pattern, std::string_view escape) {
  if (escape.empty()) return false;
  return (pattern.size() - (pattern.find_last_not_of(escape) + 1)) % 2 == 1;
}

std::size_t next_character(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80U;) ++at;
  return at;
}

/// After a mismatch only the last `%` takes one more character, so it never takes exponential time.
bool matches(std::string_view text, std::string_view pattern, std::string_view escape) {
  std::size_t at = 0;
  std::size_t step = 0;
  std::optional<std::pair<std::size_t, std::size_t>> retry;
  while (at < text.size() || step < pattern.size()) {
    const bool has_step = step < pattern.size();
    const bool escaped = has_step && escape.starts_with(pattern[step]);
    const std::size_t literal = escaped ? step + 1 : step;
    if (has_step && !escaped && pattern[step] == '%') {
      retry = {at, ++step};
    } else if (has_step && at < text.size() && !escaped && pattern[step] == '_') {
      at = next_character(text, at);
      ++step;
    } else if (has_step && at < text.size() && pattern[literal] == text[at]) {
      ++at;
      step = literal + 1;
    } else if (retry && retry->first < text.size()) {
      at = retry->first = next_character(text, retry->first);
      step = retry->second;
    } else {
      return false;
    }
  }
  return true;
}

std::string cast_cell(const Column& in, std::size_t row, Column& out) {
  const Type to = out.type();
  if (to == Type::text) {
    out.add_text(cast_to_text(in.type(), in.value(row)));
  } else if (in.type() == Type::text) {
    const auto value = cast_from_text(to, in.text(row));
    if (!value) return value.error();
    out.add(*value);
  } else if (in.type() == Type::float8) {
    const double rounded = std::nearbyint(in.real(row));
    if (std::isnan(rounded) || rounded < -0x1p63 || rounded >= 0x1p63)
      return std::string(model::kBigintOutOfRange);
    out.add_integer(static_cast<std::int64_t>(rounded));
  } else if (to == Type::float8) {
    out.add_real(static_cast<double>(in.integer(row)));
  } else if (to == Type::timestamp) {
    out.add_integer(in.integer(row) * model::kMicrosPerDay);
  } else if (to == Type::date) {
    out.add_integer(in.integer(row) / model::kMicrosPerDay -
                    (in.integer(row) % model::kMicrosPerDay < 0 ? 1 : 0));
  } else {
    out.add_integer(in.integer(row) != 0 ? 1 : 0);
  }
  return {};
}

}  // namespace

Fallible<Column> arithmetic(Kind kind, Type result, const Column& left, const Column& right) {
  if (result == Type::float8) {
    return for_known_rows(result, left, right, [&](std::size_t row, Column& out) {
      return real_arithmetic(kind, left.real(row), right.real(row), out);
    });
  }
  return for_known_rows(result, left, right, [&](std::size_t row, Column& out) {
    return integer_arithmetic(kind, left.integer(row), right.integer(row), out);
  });
}

Column comparison(Kind kind, const Column& left, const Column& right) {
  const bool if_less = kind == Kind::not_equal || kind == Kind::less || kind == Kind::less_or_equal;
  const bool if_equal =
      kind == Kind::equal || kind == Kind::less_or_equal || kind == Kind::greater_or_equal;
  const bool if_greater =
      kind == Kind::not_equal || kind == Kind::greater || kind == Kind::greater_or_equal;
  return *for_known_rows(Type::boolean, left, right, [&](std::size_t row, Column& out) {
    const int sign = left.compare(row, right, row);
    out.add_integer(
        (sign < 0 && if_less) || (sign == 0 && if_equal) || (sign > 0 && if_greater) ? 1 : 0);
    return std::string_view{};
  });
}

Fallible<Column> like(const Column& text, const Column& pattern, std::string_view escape) {
  return for_known_rows(Type::boolean, text, pattern, [&](std::size_t row, Column& out) {
    if (ends_in_escape(pattern.text(row), escape)) return model::kDanglingEscape;
    out.add_integer(matches(text.text(row), pattern.text(row), escape) ? 1 : 0);
    return std::string_view{};
  });
}

Fallible<Column> unary(const model::Expression& expression, const Column& operand) {
  if (expression.kind == Kind::cast) {
    return for_known_rows(expression.type, operand, operand, [&](std::size_t row, Column& out) {
      return cast_cell(operand, row, out);
    });
  }
  return for_known_rows(expression.type, operand, operand, [&](std::size_t row, Column& out) {
    const std::int64_t integer = operand.integer(row);
    if (expression.type == Type::float8)
      return real_arithmetic(Kind::subtract, 0, operand.real(row), out);
    if (expression.kind == Kind::negate) return integer_arithmetic(Kind::subtract, 0, integer, out);
    out.add_integer(expression.kind == Kind::logical_not ? 1 - integer : integer);
    return integer == static_cast<std::int32_t>(integer) ? std::string_view{}
                                                         : model::kIntegerOutOfRange;
  });
}

}  // namespace revenant::engine::kernels
