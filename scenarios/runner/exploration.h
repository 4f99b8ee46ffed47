#pragma once

#include "reports/results/report.h"
#include "scenarios/runner/pool.h"

namespace revenant::scenarios {

struct ExploreOptions {
  sim::Seed seed{1};  ///< Of the base schedule.
  std::size_t faults = 1;
  std::uint64_t most_runs = UINT64_MAX;
  bool prunes = true;
};

struct Exploration {
  reports::Summary summary;
  reports::Coverage coverage;
};

/// Runs every placement of one fault, then of two, and so on. `pace` gives the workers and the
/// limits in time. Unless time ends it, the result does not depend on the number of workers. A
/// shard has some of the first faults, with all that follows each.
[[nodiscard]] Exploration explore(const faults::Workload& workload, const ExploreOptions& options,
                                  const SweepOptions& pace, const Journal& journal = {});

}  // namespace revenant::scenarios
