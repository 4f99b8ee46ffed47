#pragma once

#include "faults/input/json_value.h"
#include "model/data/page.h"

namespace revenant::scenarios {

/// One value as a scenario writes it. Reading throws `BadInput`.
[[nodiscard]] model::Value read_cell(const faults::JsonValue& cell, model::Type type);
[[nodiscard]] faults::Json cell_of(const model::Value& value, model::Type type);

/// Reads the `columns` and `rows` of a table's entry. Throws `BadInput`.
[[nodiscard]] model::Table read_inline_rows(const faults::JsonValue& entry);

/// Sets those two keys of `entry`, so that they read back as exactly `table`.
void write_inline_rows(const model::Table& table, faults::Json& entry);

}  // namespace revenant::scenarios
