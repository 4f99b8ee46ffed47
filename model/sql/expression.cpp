#include "model/sql/expression.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/data/sql_text.h"
#include "model/data/value_text.h"

namespace revenant::model {
namespace {

std::string literal_sql(const Expression& constant) {
  if (is_null(constant.constant)) return "NULL";
  std::string text = format_value(constant.type, constant.constant);
  if (is_numeric(constant.type) || constant.type == Type::boolean) return text;
  std::string quoted = "'";
  for (const char letter : text) quoted.append(letter == '\'' ? 2 : 1, letter);
  return quoted + '\'';
}

bool pattern_can_fail(const Expression& like) {
  const auto* pattern = std::get_if<std::string>(&like.operands.back().constant);
  return like.operands.back().kind != Expression::Kind::constant ||
         (pattern != nullptr && pattern->ends_with(std::get<std::string>(like.constant)));
}

bool function_can_fail(const Expression& call) {
  if (call.kind == Expression::Kind::abs) return call.type == Type::bigint;
  if (call.kind == Expression::Kind::round) return !is_null(call.constant);
  if (call.kind != Expression::Kind::substr || call.operands.size() < 3) return false;
  const Expression& length = call.operands.back();
  return length.kind != Expression::Kind::constant || compare(length.constant, std::int64_t{0}) < 0;
}

std::string call_sql(const Expression& call, const Schema& input) {
  using Kind = Expression::Kind;
  std::vector<std::string> parts;
  parts.reserve(call.operands.size() + 1);
  for (const Expression& operand : call.operands) parts.push_back(to_sql(operand, input));
  const std::string_view name = kScalarFunctionNames.at(static_cast<std::size_t>(call.kind) -
                                                        static_cast<std::size_t>(Kind::date_trunc));
  if (call.kind == Kind::round && !is_null(call.constant))
    parts.push_back(format_value(Type::bigint, call.constant));
  if (call.kind > Kind::extract) return fmt::format("{}({})", name, fmt::join(parts, ", "));
  const std::string_view field = kTimeFieldNames.at(static_cast<std::size_t>(call.time_field()));
  return call.kind == Kind::extract ? fmt::format("extract({} FROM {})", field, parts[0])
                                    : fmt::format("date_trunc('{}', {})", field, parts[0]);
}

}  // namespace

bool Expression::operator==(const Expression& other) const {
  return kind == other.kind && type == other.type && column == other.column &&
         compare(constant, other.constant) == 0 && operands == other.operands;
}

bool Expression::can_fail() const {
  if (is_arithmetic() || kind == Kind::negate || kind == Kind::fit_integer) return true;
  if (is_function() && function_can_fail(*this)) return true;
  if (kind == Kind::like && pattern_can_fail(*this)) return true;
  if (kind == Kind::cast && (operands.front().type == Type::text || type == Type::bigint))
    return true;
  return std::ranges::any_of(operands, [](const Expression& each) { return each.can_fail(); });
}

bool Expression::reads_only(std::size_t first, std::size_t end) const {
  bool inside = false;
  bool outside = false;
  for_each_column([&](std::size_t position) {
    (position >= first && position < end ? inside : outside) = true;
  });
  return inside && !outside;
}

std::vector<Expression> conjuncts_of(Expression predicate) {
  std::vector<Expression> conjuncts;
  if (predicate.kind != Expression::Kind::logical_and) {
    conjuncts.push_back(std::move(predicate));
    return conjuncts;
  }
  for (Expression& operand : predicate.operands) {
    for (Expression& each : conjuncts_of(std::move(operand))) conjuncts.push_back(std::move(each));
  }
  return conjuncts;
}

Expression conjunction_of(std::vector<Expression> conjuncts) {
  if (conjuncts.size() == 1) return std::move(conjuncts.front());
  return {Expression::Kind::logical_and, Type::boolean, std::move(conjuncts)};
}

bool is_evaluation_error(std::string_view message) {
  constexpr std::array kErrors{kDivisionByZero, kBigintOutOfRange, kIntegerOutOfRange,
                               kDateOutOfRange, kDoubleOverflow,   kDoubleUnderflow,
                               kDanglingEscape, kNegativeLength};
  return std::ranges::find(kErrors, message) != kErrors.end() || is_cast_error(message);
}

std::string to_sql(const Expression& expression, const Schema& input) {
  using Kind = Expression::Kind;
  if (expression.is_function()) return call_sql(expression, input);
  std::vector<std::string> parts;
  parts.reserve(expression.operands.size());
  for (const Expression& operand : expression.operands) {
    const bool needs_brackets = operand.kind >= Kind::add && operand.kind <= Kind::like;
    parts.push_back(needs_brackets ? '(' + to_sql(operand, input) + ')' : to_sql(operand, input));
  }
  switch (expression.kind) {
    case Kind::column: return input.at(expression.column).name;
    case Kind::constant: return literal_sql(expression);
    case Kind::negate: return '-' + parts[0];
    case Kind::logical_not: return "NOT " + parts[0];
    case Kind::is_null: return parts[0] + " IS NULL";
    case Kind::in_list:
      return fmt::format("{} IN ({})", parts[0], fmt::join(parts.begin() + 1, parts.end(), ", "));
    case Kind::like: return parts[0] + " LIKE " + parts[1];
    case Kind::coalesce: return fmt::format("COALESCE({})", fmt::join(parts, ", "));
    case Kind::cast: return fmt::format("CAST({} AS {})", parts[0], name_of(expression.type));
    case Kind::fit_integer: return fmt::format("CAST({} AS integer)", parts[0]);
    case Kind::case_when: {
      std::string text = "CASE";
      for (std::size_t i = 0; i + 1 < parts.size(); i += 2)
        text += fmt::format(" WHEN {} THEN {}", parts[i], parts[i + 1]);
      return fmt::format("{} ELSE {} END", text, parts.back());
    }
    default: break;
  }
  const std::string_view symbol = kOperatorSymbols.at(static_cast<std::size_t>(expression.kind) -
                                                      static_cast<std::size_t>(Kind::add));
  return fmt::format("{}", fmt::join(parts, fmt::format(" {} ", symbol)));
}

}  // namespace revenant::model
