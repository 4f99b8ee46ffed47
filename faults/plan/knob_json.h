#pragma once

#include "faults/plan/json_value.h"
#include "sim/hooks/knob.h"

namespace revenant::faults {

/// Reads an object of knob names and values into `values`. `what` is the user's word for a knob
/// of `catalog`. Throws `BadInput`.
void read_knobs(const JsonValue& object, std::string_view what,
                const sim::Catalog<sim::Knob>& catalog, sim::KnobValues& values);

/// A value as a user would write it.
[[nodiscard]] Json knob_to_json(const sim::Knob& knob, std::int64_t value);

}  // namespace revenant::faults
