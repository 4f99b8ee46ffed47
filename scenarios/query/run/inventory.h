#pragma once

#include <string>

#include "faults/workload/workload.h"
#include "scenarios/query/load/query_scenario.h"
#include "sim/hooks/bug.h"

namespace revenant::scenarios {

/// The knobs, probes, faults and properties that runs of `scenario` can show.
[[nodiscard]] faults::Inventory inventory_of(const QueryScenario& scenario);

/// The probes that any scenario can hit.
[[nodiscard]] sim::Catalog<sim::Probe> every_probe(const Registry& registry);

/// The planted bugs that `scenario` turns on, by name.
[[nodiscard]] sim::Catalog<sim::Bug> bugs_of(const QueryScenario& scenario);

/// What `bug` needs and `scenario` lacks, as far as that is known before a run; or nothing.
[[nodiscard]] std::string unmet_need_of(const sim::Bug& bug, const QueryScenario& scenario);

}  // namespace revenant::scenarios
