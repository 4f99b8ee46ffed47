#pragma once

#include <string>
#include <vector>

namespace revenant::scenarios {

/// `sql` without one of its statements, clauses, joins, conditions or list items, in every way.
/// Only tokens are looked at, so many of the results are not valid.
[[nodiscard]] std::vector<std::string> shorter_sql(const std::string& sql);

}  // namespace revenant::scenarios
