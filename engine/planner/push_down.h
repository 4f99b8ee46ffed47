#pragma once

#include "model/sql/logical_plan.h"

namespace revenant::engine {

/// Moves conditions below joins, so that fewer rows are exchanged and held. It moves none that can
/// fail, and none past anything that can, so a query fails exactly if it did before.
[[nodiscard]] model::PlanNode push_filters_down(model::PlanNode plan);

}  // namespace revenant::engine
