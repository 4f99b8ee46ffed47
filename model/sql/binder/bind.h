#pragma once

#include <string>
#include <vector>

#include "model/sql/logical_plan.h"

namespace revenant::model {

/// Plans each statement of `text`: `CREATE TABLE … AS`, `INSERT INTO`, `INSERT OVERWRITE` as a
/// static one, or a bare SELECT, which makes the table `result`. Adds the tables that they create
/// to `tables`, if they have a name. A WITH query that does not say is planned anew at each use,
/// unless `materialize_ctes` is set. Throws `InputError` with the position of whatever is wrong or
/// not supported.
[[nodiscard]] std::vector<Statement> bind_statements(const std::string& text, Catalog& tables,
                                                     bool materialize_ctes,
                                                     const std::string& result = "result");

}  // namespace revenant::model
