#pragma once

#include "engine/planner/placed.h"

namespace revenant::engine {

/// A statement as operators with exchanges between them, not yet cut into stages.
struct DistributedPlan {
  Placed query;                          ///< It yields rows as the table writer needs them.
  std::map<std::size_t, Operator> ctes;  ///< Those that are materialized, and read.
};

[[nodiscard]] DistributedPlan distribute(const model::Statement& statement,
                                         const model::Catalog& tables, const TableSizes& sizes,
                                         const PlannerOptions& options);

}  // namespace revenant::engine
