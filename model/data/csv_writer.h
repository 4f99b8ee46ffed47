#pragma once

#include <string>
#include <vector>

#include "model/data/schema.h"
#include "model/data/value.h"

namespace revenant::model {

/// A header and `rows`. NULL is an empty unquoted field; text that could pass for one is quoted.
[[nodiscard]] std::string write_csv(const Schema& schema, const std::vector<Row>& rows);

/// One row as a line of CSV, without its line break.
[[nodiscard]] std::string csv_line(const Schema& schema, const Row& row);

}  // namespace revenant::model
