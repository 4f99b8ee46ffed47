#pragma once

#include <string>

#include "faults/workload/workload.h"

namespace revenant::reports {

/// A fully recorded run in Chrome's trace event format, which Perfetto opens. A host is a process,
/// with a thread for its events and more for its attempts and faults. Messages are flows.
[[nodiscard]] std::string chrome_trace(const faults::Run& run);

}  // namespace revenant::reports
