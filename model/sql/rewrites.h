#pragma once

#include "model/sql/logical_plan.h"

/// The rewrites of a bound plan.
namespace revenant::model::sql {

/// Applies each condition that cannot fail as early as it can be, as PostgreSQL does. Fewer rows
/// are then exchanged and held, and `WHERE n <> 0` guards a subquery's `1 / n`.
[[nodiscard]] PlanNode push_filters_down(PlanNode plan);

/// Removes every column that the output of `query` does not depend on. As in PostgreSQL, an
/// expression that nobody reads is not evaluated, and so cannot fail.
void prune_columns(PlanNode& query);

}  // namespace revenant::model::sql
