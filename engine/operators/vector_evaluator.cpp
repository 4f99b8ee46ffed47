#include "engine/operators/vector_evaluator.h"

#include <numeric>
#include <utility>

namespace revenant::engine {
namespace {

using model::Column;
using model::Expression;
using model::Type;
using Kind = Expression::Kind;

/// Appends the result to `out`, or returns the error.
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
  return overflow ? model::kBigintOutOfRange : "";
}

std::string_view real_arithmetic(Kind kind, double left, double right, Column& out) {
  if (kind == Kind::divide && right == 0 && !std::isnan(left)) return model::kDivisionByZero;
  double result = left + right;
  if (kind == Kind::subtract) result = left - right;
  if (kind == Kind::multiply) result = left * right;
  if (kind == Kind::divide) result = left / right;
  out.add_real(model::canonical(result));
  return std::isinf(result) && !std::isinf(left) && !std::isinf(right) ? model::kDoubleOverflow
                                                                       : "";
}

bool compare_cells(Kind kind, const Column& left, const Column& right, std::size_t row) {
  int sign = 0;
  if (left.type() == Type::text) {
    sign = left.text(row).compare(right.text(row));
  } else if (left.type() == Type::float8) {
    sign = model::compare(left.real(row), right.real(row));
  } else if (left.integer(row) != right.integer(row)) {
    sign = left.integer(row) < right.integer(row) ? -1 : 1;
  }
  if (sign == 0)
    return kind == Kind::equal || kind == Kind::less_or_equal || kind == Kind::greater_or_equal;
  if (sign < 0) return kind == Kind::not_equal || kind == Kind::less || kind == Kind::less_or_equal;
  return kind == Kind::not_equal || kind == Kind::greater || kind == Kind::greater_or_equal;
}

Fallible<Column> apply_binary(const Expression& expression, const Column& left,
                              const Column& right) {
  Column out(expression.type);
  out.reserve(left.size());
  for (std::size_t row = 0; row < left.size(); ++row) {
    std::string_view error;
    if (left.is_null(row) || right.is_null(row)) {
      out.add_null();
    } else if (expression.is_comparison()) {
      out.add_integer(compare_cells(expression.kind, left, right, row) ? 1 : 0);
    } else if (expression.type == Type::bigint) {
      error = integer_arithmetic(expression.kind, left.integer(row), right.integer(row), out);
    } else {
      error = real_arithmetic(expression.kind, left.real(row), right.real(row), out);
    }
    if (!error.empty()) return query_failure(error);
  }
  return out;
}

Fallible<Column> apply_unary(const Expression& expression, const Column& in) {
  Column out(expression.type);
  out.reserve(in.size());
  for (std::size_t row = 0; row < in.size(); ++row) {
    if (expression.kind == Kind::is_null) {
      out.add_integer(in.is_null(row) ? 1 : 0);
    } else if (in.is_null(row)) {
      out.add_null();
    } else if (expression.kind == Kind::logical_not) {
      out.add_integer(1 - in.integer(row));
    } else if (expression.type == Type::timestamp) {
      out.add_integer(in.integer(row) * model::kMicrosPerDay);
    } else if (expression.type == Type::float8) {
      out.add_real(expression.kind == Kind::widen ? static_cast<double>(in.integer(row))
                                                  : -in.real(row));
    } else if (const auto error = integer_arithmetic(Kind::subtract, 0, in.integer(row), out);
               !error.empty()) {
      return query_failure(error);
    }
  }
  return out;
}

/// Each operand sees only the rows that are still undecided, so it can rely on those before it.
Fallible<Column> apply_connective(const Expression& expression, const model::Page& page) {
  constexpr std::int8_t kUnknown = -1;
  const std::int8_t decisive = expression.kind == Kind::logical_or ? 1 : 0;
  std::vector<std::int8_t> truth(page.rows, decisive == 1 ? 0 : 1);
  std::vector<model::RowIndex> undecided(page.rows);
  std::iota(undecided.begin(), undecided.end(), 0);
  for (const Expression& operand : expression.operands) {
    auto values = undecided.size() == page.rows ? evaluate(operand, page)
                                                : evaluate(operand, page.select(undecided));
    if (!values) return values;
    for (std::size_t i = 0; i < undecided.size(); ++i) {
      if (values->is_null(i)) {
        truth[undecided[i]] = kUnknown;
      } else if (values->integer(i) == decisive) {
        truth[undecided[i]] = decisive;
      }
    }
    std::erase_if(undecided, [&](model::RowIndex row) { return truth[row] == decisive; });
  }
  Column out(Type::boolean);
  for (const std::int8_t value : truth) value == kUnknown ? out.add_null() : out.add_integer(value);
  return out;
}

}  // namespace

Fallible<Column> evaluate(const Expression& expression, const model::Page& page) {
  if (expression.kind == Kind::column) return page.columns[expression.column];
  if (expression.kind == Kind::logical_and || expression.kind == Kind::logical_or) {
    return apply_connective(expression, page);
  }
  if (expression.kind == Kind::constant) {
    Column out(expression.type);
    out.reserve(page.rows);
    for (std::size_t row = 0; row < page.rows; ++row) out.add(expression.constant);
    return out;
  }
  const auto operands = project(expression.operands, page);
  if (!operands) return tl::unexpected(operands.error());
  const std::vector<Column>& columns = operands->columns;
  return columns.size() == 1 ? apply_unary(expression, columns[0])
                             : apply_binary(expression, columns[0], columns[1]);
}

Fallible<model::Page> project(const std::vector<Expression>& expressions, const model::Page& page) {
  model::Page result{{}, page.rows};
  result.columns.reserve(expressions.size());
  for (const Expression& expression : expressions) {
    auto column = evaluate(expression, page);
    if (!column) return tl::unexpected(std::move(column.error()));
    result.columns.push_back(std::move(*column));
  }
  return result;
}

}  // namespace revenant::engine
