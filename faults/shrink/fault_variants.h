#pragma once

#include <span>
#include <vector>

#include "faults/plan/fault.h"
#include "faults/workload/verdict.h"

/// Faults and plans that are like given ones.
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

/// Faults that differ from `fault` in one respect, and are easier to tell. Taking them ends.
[[nodiscard]] std::vector<Fault> simpler_forms(const Fault& fault);

/// The plainest strong faults at `fault`'s point. One of them may do the work of a whole plan.
[[nodiscard]] std::vector<Fault> stand_ins(const Fault& fault);

/// Plans with one pause, of many lengths, in place of all the faults of `plan` or all but one. Some
/// faults only pass the time until something else happens, and none of those can go alone.
[[nodiscard]] std::vector<Plan> with_one_wait(const Plan& plan);

/// A pause before each call among `sites`, the last first. One may bring about every time what a
/// race does now and then.
[[nodiscard]] std::vector<Fault> pauses_at(std::span<const Site> sites);

}  // namespace revenant::faults
