#pragma once

#include <string>
#include <vector>

#include "scenarios/query/generate/tables.h"

namespace revenant::scenarios {

/// The text of a scenario that runs `statements` over `tables`, whose rows it holds, with random
/// layouts, settings, store, cluster and fault profile.
[[nodiscard]] std::string random_scenario(faults::Dice& dice, const NamedTables& tables,
                                          const std::vector<std::string>& statements);

/// The same scenario on any store, with either safe committer and any policy. At times its last
/// query runs in more jobs, side by side or not, and a further one reads what they wrote. Two
/// write to one table at once only if the committer `appends`.
[[nodiscard]] std::string with_random_protocol(faults::Dice& dice, const std::string& scenario,
                                               bool appends);

}  // namespace revenant::scenarios
