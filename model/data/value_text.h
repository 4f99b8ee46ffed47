#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/data/schema.h"
#include "model/data/value.h"

namespace revenant::model {

/// Reads `text` as a `type`; spaces around anything but text are ignored. Dates and timestamps are
/// ISO 8601, in the years 1 to 9999, and a timestamp with a zone is turned into UTC.
[[nodiscard]] std::optional<Value> parse_value(Type type, std::string_view text);

/// Text that `parse_value` reads back exactly. `value` must not be NULL.
[[nodiscard]] std::string format_value(Type type, const Value& value);

[[nodiscard]] std::string_view trimmed(std::string_view text);

}  // namespace revenant::model
