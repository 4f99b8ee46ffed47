#pragma once

#include <string>
#include <vector>

#include "scenarios/query/generate/tables.h"

namespace revenant::scenarios {

/// A SELECT over `tables`, at times after statements that create and fill a table that it reads.
/// They keep to the limits of a statement, and are written for two readers: see `sql_for`.
/// Hidden columns need bucketed tables.
[[nodiscard]] std::vector<std::string> random_statements(faults::Dice& dice,
                                                         const NamedTables& tables,
                                                         bool with_hidden_columns = false);

}  // namespace revenant::scenarios
