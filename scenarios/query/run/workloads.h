#pragma once

#include "scenarios/query/load/scenario.h"

namespace revenant::scenarios {

/// The engine, or the protocol that runs in its place. Throws `BadInput`.
[[nodiscard]] std::shared_ptr<const faults::Workload> workload_of(const Scenario& scenario);

}  // namespace revenant::scenarios
