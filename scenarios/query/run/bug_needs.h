#pragma once

#include <string>

#include "scenarios/query/load/scenario.h"
#include "sim/hooks/bug.h"

namespace revenant::scenarios {

/// The planted bugs that `scenario` turns on, by name.
[[nodiscard]] sim::Catalog<sim::Bug> bugs_of(const Scenario& scenario);

/// What `bug` needs and `scenario` lacks, as far as that is known before a run; or nothing.
[[nodiscard]] std::string unmet_need_of(const sim::Bug& bug, const Scenario& scenario);

}  // namespace revenant::scenarios
