#pragma once

#include <string>
#include <vector>

#include "scenarios/query/random/tables.h"

namespace revenant::scenarios {

/// The text of a scenario that runs `statements` over `tables`, whose rows it holds, with random
/// layouts, settings, store, cluster and fault profile.
[[nodiscard]] std::string random_scenario(Dice& dice, const NamedTables& tables,
                                          const std::vector<std::string>& statements);

}  // namespace revenant::scenarios
