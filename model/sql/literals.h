#pragma once

#include <optional>

#include "model/sql/expression.h"
#include "model/sql/parse_tree.h"

namespace revenant::model::sql {

/// Whether `node` is NULL or a quoted literal, which takes its type from where it stands.
[[nodiscard]] bool is_untyped_literal(const Node& node);

/// Integers are bigint, other numbers double, and an untyped literal is read as `untyped_as`.
[[nodiscard]] Expression bind_literal(const ParseTree& tree, const PgQuery__AConst& literal,
                                      Type untyped_as);

}  // namespace revenant::model::sql
