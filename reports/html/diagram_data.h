#pragma once

#include <string>

#include "faults/workload/workload.h"
#include "reports/story/story.h"

namespace revenant::reports {

/// A longer run is drawn only up to shortly after its violation.
inline constexpr std::size_t kMostEventsDrawn = 250'000;

/// The JSON that assets/run.js describes, safe inside a script element.
[[nodiscard]] std::string diagram_data(const faults::Run& run,
                                       const properties::Violation* violation, const Story& story);

}  // namespace revenant::reports
