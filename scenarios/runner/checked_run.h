#pragma once

#include <functional>
#include <optional>

#include "faults/search/workload.h"
#include "reports/summary.h"

namespace revenant::scenarios {

/// Runs the case that `choose` gives for `seed`, and adds the run to `summary`. With `twice` it is
/// recorded in full and run again from its own case, which must give the same digest. If that
/// fails or an exception escapes, it adds a breakage and returns nothing.
std::optional<faults::Run> run_checked(const faults::Workload& workload, sim::Seed seed,
                                       const std::function<faults::Case()>& choose, bool twice,
                                       reports::Summary& summary);

}  // namespace revenant::scenarios
