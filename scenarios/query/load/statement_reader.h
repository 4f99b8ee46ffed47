#pragma once

#include "scenarios/query/load/scenario.h"

namespace revenant::scenarios {

/// Binds and plans the statements of `sql` into the jobs and the catalog of `scenario`, which has
/// its tables, cluster and settings. Throws `BadInput`.
void read_statements(const faults::JsonValue& sql, Scenario& scenario);

}  // namespace revenant::scenarios
