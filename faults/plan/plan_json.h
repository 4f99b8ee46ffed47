#pragma once

#include "faults/input/json_value.h"
#include "faults/plan/fault.h"

namespace revenant::faults {

/// Reads a list of faults, in the form that docs/faults.md describes. Throws `BadInput`.
[[nodiscard]] Plan read_plan(const JsonValue& list);
[[nodiscard]] FaultKind read_fault_kind(const JsonValue& name);

[[nodiscard]] Json plan_to_json(const Plan& plan);

/// A point as a plan names it, on one line.
[[nodiscard]] std::string point_text(const PointName& point);

}  // namespace revenant::faults
