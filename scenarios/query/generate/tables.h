#pragma once

#include <map>
#include <string>

#include "faults/search/dice.h"
#include "model/data/page.h"

namespace revenant::scenarios {

using NamedTables = std::map<std::string, model::Table>;

/// From one to three small tables, each with a key `k` and some columns of other types. They have
/// few distinct values, at times skewed, with NULLs, NaN and both zeros; some have no rows. Names
/// and text have spaces, "=", "%" and letters beyond ASCII.
[[nodiscard]] NamedTables random_tables(faults::Dice& dice);

/// `name` as SQL must be given it.
[[nodiscard]] std::string sql_name(const std::string& name);

}  // namespace revenant::scenarios
