#pragma once

#include "faults/workload/input.h"
#include "scenarios/runner/pool.h"

namespace revenant::scenarios {

/// The input that each seed runs on. It must not run the code under test.
using Inputs = std::function<std::shared_ptr<const faults::Input>(sim::Seed)>;

/// Runs seeds in worker processes. The summary does not depend on how many there are. A seed that
/// crashes or hangs its process is reported, and the sweep goes on.
[[nodiscard]] reports::Summary sweep(const faults::Workload& workload, const SweepOptions& options,
                                     const Journal& journal = {});

/// The kind of breakage of a seed whose input does not load.
inline constexpr const char* kRefusal = "refusal";

/// The same with a workload of its own for each seed.
[[nodiscard]] reports::Summary sweep(const Inputs& inputs, const SweepOptions& options,
                                     const Journal& journal = {});

}  // namespace revenant::scenarios
