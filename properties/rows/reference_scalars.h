#pragma once

#include <string_view>

#include "model/sql/expression.h"

/// The reference evaluator's expressions.
namespace revenant::properties::reference {

/// The query must end in this error. It never leaves `evaluate_reference`.
struct QueryError {
  std::string_view message;
};

/// SQL's order of two values of one type: NaN above all numbers, and NULL above that.
[[nodiscard]] bool is_less(const model::Value& left, const model::Value& right);

/// Throws `QueryError` if the number does not fit.
[[nodiscard]] model::Value to_bigint(__int128_t number);

/// Throws `QueryError`.
[[nodiscard]] model::Value value_of(const model::Expression& expression, const model::Row& row);

}  // namespace revenant::properties::reference
