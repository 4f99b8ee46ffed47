#pragma once

#include <string>
#include <vector>

#include "scenarios/query/random/tables.h"

namespace revenant::scenarios {

/// A SELECT over `tables`, at times after statements that create and fill a table that it reads.
/// They keep to the limits of a statement, and are written for two readers: see `for_revenant`.
/// Hidden columns need bucketed tables.
[[nodiscard]] std::vector<std::string> random_statements(Dice& dice, const NamedTables& tables,
                                                         bool with_hidden_columns = false);

}  // namespace revenant::scenarios
