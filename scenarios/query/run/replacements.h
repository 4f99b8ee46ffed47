#pragma once

#include <set>
#include <string>
#include <vector>

#include "properties/core/obligation.h"
#include "scenarios/query/load/query_scenario.h"

/// Which directories of a table a job is told to empty, by its statement or by the committer's
/// option `conflict`.
namespace revenant::scenarios {

/// What that option tells each job that is no overwrite.
[[nodiscard]] engine::Replaces replaces_of(const QueryScenario& scenario);

/// The partitions that `rows` fall into, or the table if it has none.
[[nodiscard]] std::vector<std::string> directories_written(const model::TableInfo& table,
                                                           const properties::Answer& rows);

[[nodiscard]] std::vector<std::string> directories_replaced(const model::Statement& statement,
                                                            engine::Replaces option,
                                                            const properties::Answer& rows);

/// Throws `BadInput` if one job replaces a directory that another writes or replaces beside it.
/// `is_uncertain` says which of the answers in `owed` depend on the run.
void refuse_overlaps(const QueryScenario& scenario, const std::vector<properties::Obligation>& owed,
                     const std::vector<bool>& is_uncertain);

}  // namespace revenant::scenarios
