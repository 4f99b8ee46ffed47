#pragma once

#include "model/sql/logical_plan.h"

namespace revenant::model::sql {

/// Applies each condition that cannot fail as early as it can be, as PostgreSQL does. Fewer rows
/// are then exchanged and held, and `WHERE n <> 0` guards a subquery's `1 / n`.
[[nodiscard]] PlanNode push_filters_down(PlanNode plan);

}  // namespace revenant::model::sql
