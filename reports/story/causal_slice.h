#pragma once

#include <span>
#include <vector>

#include "faults/workload/workload.h"

namespace revenant::reports {

/// For each event of `run`, by its id, whether it is one of `ends` or happened before one. The run
/// must be recorded in full.
///
/// An event comes after its cause, after the earlier events of its host, and after the changes to
/// the paths that its store call touches. A time-out comes after the faults on the silent host, and
/// the end of a fault after the point that it waited for.
[[nodiscard]] std::vector<bool> causal_slice(const faults::Run& run,
                                             std::span<const sim::EventId> ends);

}  // namespace revenant::reports
