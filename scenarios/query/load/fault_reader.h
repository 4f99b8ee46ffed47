#pragma once

#include "faults/input/json_value.h"
#include "faults/plan/fault_kind.h"
#include "scenarios/query/load/scenario.h"

namespace revenant::scenarios {

/// Reads the key `faults`, once the store and the committer are known. Throws `BadInput`.
void read_faults(const faults::JsonValue& value, Scenario& scenario);

/// What keeps `kind` from ever striking on the scenario's store and committer, or nothing.
[[nodiscard]] std::string_view obstacle_to(faults::FaultKind kind, const Scenario& scenario);

}  // namespace revenant::scenarios
