#pragma once

#include "engine/planner/job_plan.h"
#include "engine/planner/options.h"

namespace revenant::engine {

/// Plans `statement` as the job `job`. `tables` and `sizes` must have all that it reads.
/// Throws `InputError` for a plan that is too large to run.
[[nodiscard]] JobPlan plan_job(model::JobId job, const model::Statement& statement,
                               const model::Catalog& tables, const TableSizes& sizes,
                               const PlannerOptions& options);

}  // namespace revenant::engine
