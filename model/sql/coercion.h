#pragma once

#include <optional>

#include "model/sql/expression.h"
#include "model/sql/parse_tree.h"

/// Which types turn into which.
namespace revenant::model::sql {

/// The type that both turn into unasked: bigint into double, and date into timestamp.
[[nodiscard]] std::optional<Type> common_type(Type left, Type right);

/// Whether INSERT turns a `from` into a `to` unasked.
[[nodiscard]] bool is_assignable(Type from, Type to);

[[nodiscard]] bool is_castable(Type from, Type to);

/// `value` as a `type`.
[[nodiscard]] Expression converted(Expression value, Type type);

struct CastTarget {
  Type type = Type::text;
  bool is_32_bits = false;
};

/// Refuses a type that Revenant does not have.
[[nodiscard]] CastTarget cast_target(const ParseTree& tree, const PgQuery__TypeName& type);

}  // namespace revenant::model::sql
