#pragma once

#include <string>

#include "model/csv/rows.h"
#include "model/data/page.h"

namespace revenant::model {

/// Reads a CSV file's bytes, as docs/scenarios.md describes. Throws `InputError` with the line and
/// column of whatever is ragged, ambiguous or not of its declared type.
[[nodiscard]] Table read_csv(std::string bytes, const CsvOptions& options = {});

}  // namespace revenant::model
