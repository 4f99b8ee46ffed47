#pragma once

#include <functional>
#include <string>
#include <vector>

#include "faults/input/json_document.h"
#include "scenarios/query/load/table_reader.h"

namespace revenant::scenarios {

/// Makes a scenario smaller in one way. `rows` are those of its tables.
using Reduction = std::function<void(faults::Json& scenario, GivenRows& rows)>;

/// The ways to reduce a valid scenario, the larger steps first: its tables, workers, buckets, rows,
/// statements, settings, layouts and columns.
[[nodiscard]] std::vector<Reduction> reductions_of(const faults::Json& scenario,
                                                   const GivenRows& rows);

/// `sql` without one of its statements, clauses, joins, conditions or list items, in every way.
/// Only tokens are looked at, so many of the results are not valid.
[[nodiscard]] std::vector<std::string> shorter_sql(const std::string& sql);

}  // namespace revenant::scenarios
