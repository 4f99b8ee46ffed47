#pragma once

#include "faults/workload/workload.h"
#include "scenarios/query/load/scenario.h"

namespace revenant::scenarios {

/// The knobs, probes, faults and properties that runs of `scenario` can show.
[[nodiscard]] faults::Vocabulary vocabulary_of(const Scenario& scenario);

/// The probes that any scenario can hit.
[[nodiscard]] sim::Catalog<sim::Probe> every_probe(const Registry& registry);

}  // namespace revenant::scenarios
