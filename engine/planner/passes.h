#pragma once

#include "engine/planner/job_plan.h"
#include "engine/planner/options.h"
#include "engine/planner/placed.h"

/// The passes that `plan_job` makes over a statement.
namespace revenant::engine {

/// A statement as operators with exchanges between them, not yet cut into stages.
struct DistributedPlan {
  Placed query;                          ///< It yields rows as the table writer needs them.
  std::map<std::size_t, Operator> ctes;  ///< Those that are materialized, and read.
};

[[nodiscard]] DistributedPlan distribute(const model::Statement& statement,
                                         const model::Catalog& tables, const TableSizes& sizes,
                                         const PlannerOptions& options);

/// Cuts `plan` at its exchanges into marked fragments, of which the first does `write`. If
/// `materialize` is set, each exchange becomes a temporary table. So does a broadcast to a
/// recoverable fragment in any case, since a task that starts late must still be able to read it.
[[nodiscard]] std::vector<Fragment> cut_into_fragments(DistributedPlan plan, Write write,
                                                       model::JobId job, bool materialize,
                                                       const PlannerOptions& options);

/// Decides whether `fragment` is grouped, dynamic and recoverable, and how many units and tasks it
/// has. It takes a broadcast to be readable by any task, and every other exchange to stream.
void mark_fragment(Fragment& fragment, const PlannerOptions& options);

/// Groups `fragments` into sections, in an order in which they can run, and marks each.
[[nodiscard]] std::vector<Section> sections_of(const std::vector<Fragment>& fragments,
                                               bool recovery_is_on);

}  // namespace revenant::engine
