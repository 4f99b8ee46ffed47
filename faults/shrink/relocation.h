#pragma once

#include <span>
#include <vector>

#include "faults/workload/verdict.h"

namespace revenant::faults {

/// Where `plan` missed a point in the run that gave `verdict`: plans that aim at a like point which
/// that run did pass, the most alike first. "unit 5" becomes "unit 0" in all their faults at once.
[[nodiscard]] std::vector<Plan> relocations(const Plan& plan, const Verdict& verdict);

/// `fault` as it would be at each other point of its victim or its operation, and with its end at
/// each later one; the nearest first.
[[nodiscard]] std::vector<Fault> other_placings(const Fault& fault, std::span<const Site> sites);

/// The points of the same scope among `sites` that are at most `reach` steps from `fault`'s, and at
/// whose moment its kind can strike: `fault` as it would be at each.
[[nodiscard]] std::vector<Fault> neighbours(const Fault& fault, std::span<const Site> sites,
                                            std::ptrdiff_t reach);

}  // namespace revenant::faults
