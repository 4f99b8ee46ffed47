#pragma once

#include "scenarios/query/load/query_scenario.h"

namespace revenant::scenarios {

/// Makes `statement` the overwrite that the scenario's settings call for, if any. Throws
/// `InputError` if the committer cannot do it.
void settle_overwrite(model::Statement& statement, const QueryScenario& scenario);

[[nodiscard]] bool reads_table(const model::Statement& statement, const std::string& table);

}  // namespace revenant::scenarios
