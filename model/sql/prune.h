#pragma once

#include "model/sql/logical_plan.h"

namespace revenant::model::sql {

/// Removes every column that the output of `query` does not depend on. As in PostgreSQL, an
/// expression that nobody reads is not evaluated, and so cannot fail.
void prune_columns(PlanNode& query);

}  // namespace revenant::model::sql
