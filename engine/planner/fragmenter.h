#pragma once

#include "engine/planner/distribute.h"
#include "engine/planner/job_plan.h"

namespace revenant::engine {

/// Cuts `plan` at its exchanges into marked fragments, of which the first does `write`. If
/// `materialize` is set, each exchange becomes a temporary table. So does a broadcast to a
/// recoverable fragment in any case, since a task that starts late must still be able to read it.
[[nodiscard]] std::vector<Fragment> cut_into_fragments(DistributedPlan plan, Write write,
                                                       model::JobId job, bool materialize,
                                                       const PlannerOptions& options);

}  // namespace revenant::engine
