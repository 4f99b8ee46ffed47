#pragma once

#include "faults/input/json_value.h"
#include "sim/hooks/knob.h"

namespace revenant::faults {

/// Reads an object of knob names and values into `values`. `what` is the user's word for a knob
/// of `catalog`, and the names leave out `prefix`, and may leave out `optional_prefix`. Throws
/// `BadInput`.
void read_knobs(const JsonValue& object, std::string_view what,
                const sim::Catalog<sim::Knob>& catalog, sim::KnobValues& values,
                std::string_view prefix = "", std::string_view optional_prefix = "");

/// The bytes that a text such as "64kB" stands for, or none.
[[nodiscard]] std::optional<double> parse_size(std::string_view text);

/// A value as a user would write it.
[[nodiscard]] Json knob_to_json(const sim::Knob& knob, std::int64_t value);

}  // namespace revenant::faults
