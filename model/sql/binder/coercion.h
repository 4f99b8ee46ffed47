#pragma once

#include <optional>

#include "model/sql/binder/parse_tree.h"
#include "model/sql/expression.h"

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

/// Whether `node` is NULL or a quoted literal, which takes its type from where it stands.
[[nodiscard]] bool is_untyped_literal(const Node& node);

/// Integers are bigint, other numbers double, and an untyped literal is read as `untyped_as`.
[[nodiscard]] Expression bind_literal(const ParseTree& tree, const PgQuery__AConst& literal,
                                      Type untyped_as);

}  // namespace revenant::model::sql
