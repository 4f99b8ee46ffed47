#include "properties/rows/reference_scalars.h"

namespace revenant::properties::reference {
namespace {

using model::Value;
using Kind = model::Expression::Kind;

Value truth(bool is_true) { return std::int64_t{is_true ? 1 : 0}; }

bool is_nan(const Value& value) {
  return std::holds_alternative<double>(value) && std::isnan(std::get<double>(value));
}

template <class Number>
Number calculate(Kind kind, Number left, Number right) {
  switch (kind) {
    case Kind::add: return left + right;
    case Kind::subtract: return left - right;
    case Kind::multiply: return left * right;
    case Kind::divide: return left / right;
    default: return left - left / right * right;
  }
}

Value arithmetic(Kind kind, const Value& left, const Value& right) {
  const bool by_zero = right == Value{std::int64_t{0}} || right == Value{0.0};
  if ((kind == Kind::divide || kind == Kind::modulo) && by_zero && !is_nan(left))
    throw QueryError{model::kDivisionByZero};
  if (std::holds_alternative<std::int64_t>(left))
    return to_bigint(
        calculate<__int128_t>(kind, std::get<std::int64_t>(left), std::get<std::int64_t>(right)));
  const double result = calculate(kind, std::get<double>(left), std::get<double>(right));
  if (std::isinf(result) && std::isfinite(std::get<double>(left)) &&
      std::isfinite(std::get<double>(right)))
    throw QueryError{model::kDoubleOverflow};
  const bool should_not_vanish = (kind == Kind::multiply && !by_zero) ||
                                 (kind == Kind::divide && !std::isinf(std::get<double>(right)));
  if (result == 0 && left != Value{0.0} && should_not_vanish)
    throw QueryError{model::kDoubleUnderflow};
  return result;
}

Value shifted_date(Kind kind, const Value& left, const Value& right) {
  const auto day =
      calculate<__int128_t>(kind, std::get<std::int64_t>(left), std::get<std::int64_t>(right));
  if (day < model::kFirstDay || day > model::kLastDay) throw QueryError{model::kDateOutOfRange};
  return to_bigint(day);
}

Value binary(const model::Expression& expression, const Value& left, const Value& right) {
  if (model::is_null(left) || model::is_null(right)) return {};
  const Kind kind = expression.kind;
  if (expression.type == model::Type::date) return shifted_date(kind, left, right);
  switch (kind) {
    case Kind::like:
      return truth(is_like(std::get<std::string>(left), std::get<std::string>(right),
                           std::get<std::string>(expression.constant)));
    case Kind::in_list:
    case Kind::equal: return truth(!is_less(left, right) && !is_less(right, left));
    case Kind::not_equal: return truth(is_less(left, right) || is_less(right, left));
    case Kind::less: return truth(is_less(left, right));
    case Kind::less_or_equal: return truth(!is_less(right, left));
    case Kind::greater: return truth(is_less(right, left));
    case Kind::greater_or_equal: return truth(!is_less(left, right));
    default: return arithmetic(kind, left, right);
  }
}

Value unary(const model::Expression& expression, const Value& operand) {
  if (expression.kind == Kind::is_null) return truth(model::is_null(operand));
  if (model::is_null(operand)) return {};
  if (expression.kind == Kind::cast)
    return cast(operand, expression.operands.front().type, expression.type);
  if (const auto* real = std::get_if<double>(&operand)) return -*real;
  const std::int64_t integer = std::get<std::int64_t>(operand);
  if (expression.kind == Kind::logical_not) return truth(integer == 0);
  if (expression.kind == Kind::negate) return to_bigint(-__int128_t{integer});
  if (integer < INT32_MIN || integer > INT32_MAX) throw QueryError{model::kIntegerOutOfRange};
  return integer;
}

Value membership(const model::Expression& expression, const model::Row& row) {
  const Value wanted = value_of(expression.operands.front(), row);
  Value found = truth(false);
  for (std::size_t i = 1; i < expression.operands.size(); ++i) {
    Value equal = binary(expression, wanted, value_of(expression.operands[i], row));
    if (found != truth(true) && equal != truth(false)) found = std::move(equal);
  }
  return found;
}

Value choice(const model::Expression& expression, const model::Row& row) {
  const std::vector<model::Expression>& operands = expression.operands;
  for (std::size_t i = 0; i + 1 < operands.size();
       i += expression.kind == Kind::case_when ? 2 : 1) {
    if (expression.kind == Kind::case_when) {
      if (holds(operands[i], row)) return value_of(operands[i + 1], row);
    } else if (Value value = value_of(operands[i], row); !model::is_null(value)) {
      return value;
    }
  }
  return value_of(operands.back(), row);
}

Value connective(const model::Expression& expression, const model::Row& row) {
  const bool is_or = expression.kind == Kind::logical_or;
  bool unknown = false;
  for (const model::Expression& operand : expression.operands) {
    Value value = value_of(operand, row);
    if (value == truth(is_or)) return value;
    unknown = unknown || model::is_null(value);
  }
  return unknown ? Value{} : truth(!is_or);
}

}  // namespace

bool is_less(const Value& left, const Value& right) {
  if (model::is_null(left) || model::is_null(right)) return !model::is_null(left);
  if (is_nan(left) || is_nan(right)) return !is_nan(left);
  return left < right;
}

Value to_bigint(__int128_t number) {
  if (number < INT64_MIN || number > INT64_MAX) throw QueryError{model::kBigintOutOfRange};
  return static_cast<std::int64_t>(number);
}

Value value_of(const model::Expression& expression, const model::Row& row) {
  if (expression.kind == Kind::column) return row.at(expression.column);
  if (expression.kind == Kind::constant) return expression.constant;
  if (expression.kind == Kind::logical_and || expression.kind == Kind::logical_or)
    return connective(expression, row);
  if (expression.kind == Kind::case_when || expression.kind == Kind::coalesce)
    return choice(expression, row);
  if (expression.kind == Kind::in_list) return membership(expression, row);
  if (expression.is_function()) {
    model::Row arguments;
    for (const model::Expression& operand : expression.operands)
      arguments.push_back(value_of(operand, row));
    return call_function(expression, arguments);
  }
  const Value first = value_of(expression.operands.front(), row);
  if (expression.operands.size() == 1) return unary(expression, first);
  return binary(expression, first, value_of(expression.operands.back(), row));
}

bool holds(const model::Expression& predicate, const model::Row& row) {
  return value_of(predicate, row) == truth(true);
}

}  // namespace revenant::properties::reference
