#pragma once

#include <string_view>
#include <vector>

#include "model/data/schema.h"
#include "model/data/value.h"

namespace revenant::model {

/// `date_trunc` takes those up to `second`, and a date has none from `hour` to that.
enum class TimeField : std::uint8_t {
  year,
  quarter,
  month,
  week,
  day,
  hour,
  minute,
  second,
  dow,
  isodow,
  doy,
  epoch
};
inline constexpr auto kTimeFieldNames =
    std::to_array<std::string_view>({"year", "quarter", "month", "week", "day", "hour", "minute",
                                     "second", "dow", "isodow", "doy", "epoch"});

/// A typed scalar expression over one input row. Operands that meet have equal types, except in
/// the arithmetic of dates. AND, OR, CASE and COALESCE go from left to right and stop once the
/// answer is known; every other operation evaluates all its operands.
struct Expression {
  enum class Kind : std::uint8_t {
    column,
    constant,
    add,
    subtract,
    multiply,
    divide,
    modulo,
    negate,
    equal,
    not_equal,
    less,
    less_or_equal,
    greater,
    greater_or_equal,
    logical_and,
    logical_or,
    logical_not,
    is_null,
    in_list,    ///< The value, then the list.
    like,       ///< The text, then the pattern. `constant` is the escape character, or empty.
    case_when,  ///< Each condition and its result, then the result for ELSE.
    coalesce,
    cast,         ///< To `type`.
    fit_integer,  ///< The operand, which must fit 32 bits.
    date_trunc,   ///< Of a timestamp. For this and the next, `constant` is a `TimeField`.
    extract,
    substr,  ///< The text, the first position, and perhaps a length.
    lower,
    upper,
    length,
    abs,
    round  ///< `constant` is the number of decimal places, if one is given.
  };

  Kind kind = Kind::constant;
  Type type = Type::text;
  std::vector<Expression> operands{};
  std::size_t column = 0;
  Value constant{};

  [[nodiscard]] static Expression of_column(std::size_t position, Type column_type) {
    return {.kind = Kind::column, .type = column_type, .column = position};
  }

  template <class... Operands>
  [[nodiscard]] static Expression of(Kind operation, Type result, Operands... each) {
    Expression made{operation, result};
    (made.operands.push_back(std::move(each)), ...);
    return made;
  }

  [[nodiscard]] bool is_column() const { return kind == Kind::column; }
  [[nodiscard]] bool is_arithmetic() const { return kind >= Kind::add && kind <= Kind::modulo; }
  [[nodiscard]] bool is_function() const { return kind >= Kind::date_trunc; }
  [[nodiscard]] TimeField time_field() const {
    return static_cast<TimeField>(std::get<std::int64_t>(constant));
  }
  [[nodiscard]] bool is_comparison() const {
    return kind >= Kind::equal && kind <= Kind::greater_or_equal;
  }

  /// Whether some row could make it end in an error.
  [[nodiscard]] bool can_fail() const;

  /// Whether it reads a column, and only columns from `first` up to but not including `end`.
  [[nodiscard]] bool reads_only(std::size_t first, std::size_t end) const;

  /// Replaces the position of each column that it reads with `renumber(position)`.
  template <class Renumber>
  void renumber_columns(const Renumber& renumber) {
    if (is_column()) column = renumber(column);
    for (Expression& operand : operands) operand.renumber_columns(renumber);
  }

  template <class Visit>
  void for_each_column(const Visit& visit) const {
    if (is_column()) visit(column);
    for (const Expression& operand : operands) operand.for_each_column(visit);
  }

  /// Whether they are written alike. A constant NaN equals itself.
  [[nodiscard]] bool operator==(const Expression& other) const;
};

/// The operands of AND, at any depth.
[[nodiscard]] std::vector<Expression> conjuncts_of(Expression predicate);

/// The AND of `conjuncts`, of which there is at least one.
[[nodiscard]] Expression conjunction_of(std::vector<Expression> conjuncts);

/// As SQL, with the names of `input` for its columns.
[[nodiscard]] std::string to_sql(const Expression& expression, const Schema& input);

/// The symbols of the kinds from `add` to `logical_or`.
inline constexpr auto kOperatorSymbols = std::to_array<std::string_view>(
    {"+", "-", "*", "/", "%", "-", "=", "<>", "<", "<=", ">", ">=", "AND", "OR"});

/// The names of the kinds from `date_trunc` on.
inline constexpr auto kScalarFunctionNames = std::to_array<std::string_view>(
    {"date_trunc", "extract", "substr", "lower", "upper", "length", "abs", "round"});

/// The errors that evaluation can end in, in PostgreSQL's words.
inline constexpr std::string_view kDivisionByZero = "division by zero";
inline constexpr std::string_view kBigintOutOfRange = "bigint out of range";
inline constexpr std::string_view kIntegerOutOfRange = "integer out of range";
inline constexpr std::string_view kDateOutOfRange = "date out of range";
inline constexpr std::string_view kDoubleOverflow = "value out of range: overflow";
inline constexpr std::string_view kDoubleUnderflow = "value out of range: underflow";
inline constexpr std::string_view kNegativeLength = "negative substring length not allowed";
inline constexpr std::string_view kDanglingEscape =
    "LIKE pattern must not end with escape character";

/// Whether `message` is one of those, or that of a failed cast from text.
[[nodiscard]] bool is_evaluation_error(std::string_view message);

}  // namespace revenant::model
