#pragma once

#include <string>

#include "scenarios/query/load/query_scenario.h"

/// The readers of those keys of a query scenario that have files of their own.
namespace revenant::scenarios {

/// Reads the keys `committer` and `policy`. Throws `BadInput`.
void read_commit_protocol(const ScenarioSource& source, QueryScenario& scenario);

/// Why `committer` cannot write to `store`, or nothing if it can.
[[nodiscard]] std::string incompatibility_of(const engine::CommitterType& committer,
                                             sim::StoreKind store);

/// If Hadoop has `name` for a committer that has another here, a sentence that says so. The nearest
/// spelling could be that of a different protocol.
[[nodiscard]] std::string other_name_of(std::string_view name);

/// Binds and plans the statements of `sql` into the jobs and the catalog of `scenario`, which has
/// its tables, cluster and settings. Throws `BadInput`.
void read_statements(const faults::JsonValue& sql, QueryScenario& scenario);

}  // namespace revenant::scenarios
