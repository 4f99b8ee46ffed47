#pragma once

#include "faults/workload/input.h"
#include "reports/results/report.h"
#include "scenarios/runner/pool.h"

namespace revenant::scenarios {

struct Variations {
  reports::Summary summary;
  reports::Neighbourhood tally;
};

/// Runs the variations of `original`, which has a plan, that are numbered `options.seeds`.
[[nodiscard]] Variations try_nearby(const faults::Workload& workload, const faults::Case& original,
                                    const SweepOptions& options);

}  // namespace revenant::scenarios
