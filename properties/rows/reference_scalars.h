#pragma once

#include <string_view>

#include "model/sql/expression.h"

/// The reference evaluator's expressions.
namespace revenant::properties::reference {

/// The query must end in this error. It never leaves `evaluate_reference`.
struct QueryError {
  explicit QueryError(std::string_view text) : message(text) {}
  std::string message;
};

/// SQL's order of two values of one type: NaN above all numbers, and NULL above that.
[[nodiscard]] bool is_less(const model::Value& left, const model::Value& right);

[[nodiscard]] std::vector<std::string> characters_of(const std::string& text);

/// Throws `QueryError` if the number does not fit.
[[nodiscard]] model::Value to_bigint(__int128_t number);

/// These all throw `QueryError`.
[[nodiscard]] model::Value value_of(const model::Expression& expression, const model::Row& row);
/// Whether `predicate` is true, and not false or NULL.
[[nodiscard]] bool holds(const model::Expression& predicate, const model::Row& row);
[[nodiscard]] model::Value cast(const model::Value& value, model::Type from, model::Type to);
[[nodiscard]] model::Value call_function(const model::Expression& call,
                                         const model::Row& arguments);
[[nodiscard]] bool is_like(const std::string& text, const std::string& pattern,
                           const std::string& escape);

}  // namespace revenant::properties::reference
