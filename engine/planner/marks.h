#pragma once

#include "engine/planner/job_plan.h"
#include "engine/planner/options.h"

namespace revenant::engine {

/// Decides whether `fragment` is grouped, dynamic and recoverable, and how many units and tasks it
/// has. It takes a broadcast to be readable by any task, and every other exchange to stream.
void mark_fragment(Fragment& fragment, const PlannerOptions& options);

}  // namespace revenant::engine
