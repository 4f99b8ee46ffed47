#pragma once

#include <map>

#include "model/data/page.h"
#include "tests/conformance/random_expressions.h"

namespace revenant::testing {

using NamedTables = std::map<std::string, model::Table>;

/// Three small tables of every type, with few distinct values, NULLs, NaN and both zeros.
[[nodiscard]] NamedTables random_tables(sim::Random& random);

/// A SELECT over `tables`, at times after statements that create and fill a table that it reads.
[[nodiscard]] std::vector<std::string> random_statements(sim::Random& random,
                                                         const NamedTables& tables);

}  // namespace revenant::testing
