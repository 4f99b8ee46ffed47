#pragma once

#include <string>

#include "faults/input/json_value.h"
#include "model/data/page.h"

namespace revenant::scenarios {

/// Makes the rows that a `generate` object describes. They depend on that object and the table's
/// name alone, and a column does not change when another is added. Throws `BadInput`.
[[nodiscard]] model::Table generate_table(const std::string& name, const faults::JsonValue& recipe);

}  // namespace revenant::scenarios
