#pragma once

#include <vector>

#include "faults/plan/fault.h"

namespace revenant::faults {

/// Faults that differ from `fault` in one respect, and are easier to tell. Taking them ends.
[[nodiscard]] std::vector<Fault> simpler_forms(const Fault& fault);

/// The plainest strong faults at `fault`'s point. One of them may do the work of a whole plan.
[[nodiscard]] std::vector<Fault> stand_ins(const Fault& fault);

/// Plans with one pause, of many lengths, in place of all the faults of `plan` or all but one. Some
/// faults only pass the time until something else happens, and none of those can go alone.
[[nodiscard]] std::vector<Plan> with_one_wait(const Plan& plan);

}  // namespace revenant::faults
