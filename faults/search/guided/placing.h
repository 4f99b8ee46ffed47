#pragma once

#include "faults/search/guided/targets.h"

namespace revenant::faults {

/// Adds the target's attack to `plan`: a fault at its point, and then any that its retries get.
/// False if the plan has that fault already, or its victim is to be spared.
[[nodiscard]] bool place(const Parent& parent, const Target& target, sim::Random& random,
                         Plan& plan);

/// Whether the two may strike tries of the same call.
[[nodiscard]] inline bool may_be_one_call(const Fault& first, const Fault& second) {
  return first.at.scope == second.at.scope && first.at.operation == second.at.operation;
}

}  // namespace revenant::faults
