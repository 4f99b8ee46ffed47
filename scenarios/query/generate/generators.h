#pragma once

#include <map>
#include <string>
#include <vector>

#include "faults/input/json_document.h"
#include "faults/search/dice.h"
#include "model/data/page.h"

/// The steps by which a random scenario is made.
namespace revenant::scenarios {

using NamedTables = std::map<std::string, model::Table>;

/// What a scenario is for. Features that are drawn apart seldom meet, and cost much when they do.
enum class Focus : std::uint8_t {
  protocol,  ///< Several jobs with few rows and plain queries, whose runs cost least.
  history,   ///< A dozen of the cheapest jobs on one table, so that their numbers have two digits.
  sections,  ///< Stages that stream, before or after a temporary table.
  cache,     ///< The same queries over relations, on a cluster that changes.
  layout,    ///< Joins and groups by the key that the tables are bucketed and sorted by.
  anything,
  size,  ///< Hundreds of rows, so that groups span pages.
};

/// From one to three tables, each with a key `k` and some columns of other types. They have few
/// distinct values, at times skewed, with NULLs, NaN and both zeros; some have no rows. Names and
/// text have spaces, "=", "%" and letters beyond ASCII.
[[nodiscard]] NamedTables random_tables(faults::Dice& dice, Focus focus = Focus::anything);

/// `name` as SQL must be given it.
[[nodiscard]] std::string sql_name(const std::string& name);

/// A SELECT over `tables`, at times after statements that create and fill a table that it reads.
/// They keep to the limits of a statement, and are written for two readers: see `sql_for`.
/// Hidden columns need bucketed tables.
[[nodiscard]] std::vector<std::string> random_statements(faults::Dice& dice,
                                                         const NamedTables& tables,
                                                         bool with_hidden_columns = false,
                                                         Focus focus = Focus::anything);

/// A scenario that runs `statements` over `tables`, whose rows it holds, with random layouts,
/// settings, store, cluster and fault profile.
[[nodiscard]] faults::Json random_scenario(faults::Dice& dice, const NamedTables& tables,
                                           const std::vector<std::string>& statements,
                                           Focus focus = Focus::anything);

/// Puts it on any store, with either safe committer and any policy. At times its last query runs in
/// more jobs, side by side or not, and a further one reads what they wrote. Two write to one table
/// at once only if the committer `appends`.
void add_random_protocol(faults::Dice& dice, faults::Json& scenario, Focus focus, bool appends);

/// Adds a table, and statements that overwrite it or its partitions with rows from `tables`, or
/// from itself. Some run side by side, and at times others append to it or read it.
void add_random_overwrites(faults::Dice& dice, const NamedTables& tables, faults::Json& scenario);

/// Puts it on S3, with some of its tables made relations. Its query then runs again and again,
/// through a cache of random size, while relations are replaced and nodes come and go.
void add_random_relations(faults::Dice& dice, faults::Json& scenario);

/// Draws one of its choices anew, or adds a job. The result may be invalid.
void vary_scenario(faults::Dice& dice, faults::Json& scenario);

}  // namespace revenant::scenarios
