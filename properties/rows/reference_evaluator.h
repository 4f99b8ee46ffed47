#pragma once

#include <map>

#include "model/sql/logical_plan.h"
#include "properties/core/obligation.h"

namespace revenant::properties {

/// Rows by the table's name. They need the hidden columns only if a statement reads those.
using Tables = std::map<std::string, const model::Page*>;

/// Answers a statement one row at a time, in the plainest way, from its plan as it was bound. It
/// shares no planner, operator or expression code with the engine, but for turning values into
/// text and back. Throws `InputError` if a join yields too many rows to hold.
[[nodiscard]] Answer evaluate_reference(const model::Statement& statement, const Tables& tables);

}  // namespace revenant::properties
