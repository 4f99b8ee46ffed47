#pragma once

#include <map>
#include <string>

#include "model/sql/logical_plan.h"

namespace revenant::model {

using Schemas = std::map<std::string, Schema>;

/// Plans `CREATE TABLE … AS SELECT …`, or a bare SELECT, which makes the table "result".
/// Throws `InputError` with the position of whatever is wrong or not supported.
[[nodiscard]] Statement bind_statement(const std::string& text, const Schemas& tables);

}  // namespace revenant::model
