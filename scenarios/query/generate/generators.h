#pragma once

#include <map>
#include <string>
#include <vector>

#include "faults/search/dice.h"
#include "model/data/page.h"

/// The steps by which a random scenario is made.
namespace revenant::scenarios {

using NamedTables = std::map<std::string, model::Table>;

/// From one to three small tables, each with a key `k` and some columns of other types. They have
/// few distinct values, at times skewed, with NULLs, NaN and both zeros; some have no rows. Names
/// and text have spaces, "=", "%" and letters beyond ASCII.
[[nodiscard]] NamedTables random_tables(faults::Dice& dice);

/// `name` as SQL must be given it.
[[nodiscard]] std::string sql_name(const std::string& name);

/// A SELECT over `tables`, at times after statements that create and fill a table that it reads.
/// They keep to the limits of a statement, and are written for two readers: see `sql_for`.
/// Hidden columns need bucketed tables.
[[nodiscard]] std::vector<std::string> random_statements(faults::Dice& dice,
                                                         const NamedTables& tables,
                                                         bool with_hidden_columns = false);

/// The text of a scenario that runs `statements` over `tables`, whose rows it holds, with random
/// layouts, settings, store, cluster and fault profile.
[[nodiscard]] std::string random_scenario(faults::Dice& dice, const NamedTables& tables,
                                          const std::vector<std::string>& statements);

/// The same scenario on any store, with either safe committer and any policy. At times its last
/// query runs in more jobs, side by side or not, and a further one reads what they wrote. Two
/// write to one table at once only if the committer `appends`.
[[nodiscard]] std::string with_random_protocol(faults::Dice& dice, const std::string& scenario,
                                               bool appends);

/// The same scenario on S3, with some of its tables made relations. Its query then runs again and
/// again, through a cache of random size, while relations are replaced and nodes come and go.
[[nodiscard]] std::string with_random_relations(faults::Dice& dice, const std::string& scenario);

}  // namespace revenant::scenarios
