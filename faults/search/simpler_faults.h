#pragma once

#include <vector>

#include "faults/plan/fault.h"

namespace revenant::faults {

/// Faults that differ from `fault` in one respect, and are easier to tell. Taking them ends.
[[nodiscard]] std::vector<Fault> simpler_forms(const Fault& fault);

/// The plainest strong faults at `fault`'s point. One of them may do the work of a whole plan.
[[nodiscard]] std::vector<Fault> stand_ins(const Fault& fault);

}  // namespace revenant::faults
