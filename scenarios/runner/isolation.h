#pragma once

#include <chrono>

#include "faults/search/strategy.h"
#include "faults/shrink/shrinker.h"
#include "reports/results/summary.h"

/// Runs that may throw, crash or hang. Those with `hang_after` are made in a child process.
namespace revenant::scenarios {

/// How `reproducer` fares. An assertion, a crash or a hang is among the failures.
[[nodiscard]] faults::Verdict probe(const faults::Reproducer& reproducer,
                                    std::chrono::microseconds hang_after);

/// The case that `seed` stands for, with as much of its plan as is drawn before its run breaks.
[[nodiscard]] faults::Case recover_case(const faults::Input& input, sim::Seed seed,
                                        std::chrono::microseconds hang_after);

/// Makes a run and adds it to `summary`. If the digests differ or an exception escapes, it adds a
/// run error and returns nothing.
std::optional<faults::Run> run_checked(const faults::Workload& workload,
                                       const faults::Proposal& order, reports::Summary& summary,
                                       faults::RunHooks hooks = {});

}  // namespace revenant::scenarios
