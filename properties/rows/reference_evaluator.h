#pragma once

#include <map>
#include <string>

#include "model/data/page.h"
#include "model/sql/logical_plan.h"
#include "properties/obligation.h"

namespace revenant::properties {

/// Answers a query one row at a time, in the plainest way, from the tables as they were loaded.
/// It shares no operator or expression code with the engine.
[[nodiscard]] Answer evaluate_reference(const model::PlanNode& query,
                                        const std::map<std::string, model::Table>& tables);

}  // namespace revenant::properties
