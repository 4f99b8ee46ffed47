#pragma once

#include <string>
#include <string_view>

#include <tl/expected.hpp>

#include "model/data/schema.h"
#include "model/data/value.h"

/// SQL's casts from and to text.
namespace revenant::model {

/// The value, or PostgreSQL's error. Dates and timestamps must be ISO 8601.
[[nodiscard]] tl::expected<Value, std::string> cast_from_text(Type type, std::string_view text);

[[nodiscard]] bool is_cast_error(std::string_view message);

/// As PostgreSQL writes it, but "0" for both zeros: either may stand for a group of them.
/// `value` must not be NULL.
[[nodiscard]] std::string cast_to_text(Type type, const Value& value);

}  // namespace revenant::model
