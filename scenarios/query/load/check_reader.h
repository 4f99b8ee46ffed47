#pragma once

#include "scenarios/query/load/scenario.h"

namespace revenant::scenarios {

/// Reads the keys `check` and `expect`, once all the others are known. Throws `BadInput`.
void read_checks(const faults::JsonValue& root, const Registry& registry, Scenario& scenario);

}  // namespace revenant::scenarios
