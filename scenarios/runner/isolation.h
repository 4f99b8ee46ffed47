#pragma once

#include <chrono>

#include "faults/shrink/shrinker.h"

namespace revenant::scenarios {

/// These build and run the code under test in a child process, and give it `patience`.

/// How `specimen` fares. An assertion, a crash or a hang is among the failures.
[[nodiscard]] faults::Verdict probe(const faults::Specimen& specimen,
                                    std::chrono::microseconds patience);

/// The case that `seed` stands for, with as much of its plan as is drawn before its run breaks.
[[nodiscard]] faults::Case recover_case(const faults::Input& input, sim::Seed seed,
                                        std::chrono::microseconds patience);

}  // namespace revenant::scenarios
