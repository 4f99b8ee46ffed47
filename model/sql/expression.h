#pragma once

#include <cstdint>
#include <vector>

#include "model/data/schema.h"
#include "model/data/value.h"

namespace revenant::model {

/// A typed scalar expression over one input row. Operands of arithmetic and of comparisons have
/// equal types. AND and OR go from left to right and stop once the answer is known; every other
/// operation evaluates all its operands.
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
    widen,  ///< From bigint to double, or from date to timestamp.
  };

  Kind kind = Kind::constant;
  Type type = Type::text;
  std::vector<Expression> operands{};
  std::size_t column = 0;
  Value constant{};

  [[nodiscard]] static Expression of_column(std::size_t position, Type column_type) {
    return {.kind = Kind::column, .type = column_type, .column = position};
  }

  [[nodiscard]] bool is_arithmetic() const { return kind >= Kind::add && kind <= Kind::modulo; }
  [[nodiscard]] bool is_comparison() const {
    return kind >= Kind::equal && kind <= Kind::greater_or_equal;
  }

  friend bool operator==(const Expression&, const Expression&) = default;
};

/// The errors that evaluation can end in, in PostgreSQL's words.
inline constexpr std::string_view kDivisionByZero = "division by zero";
inline constexpr std::string_view kBigintOutOfRange = "bigint out of range";
inline constexpr std::string_view kDoubleOverflow = "value out of range: overflow";

}  // namespace revenant::model
