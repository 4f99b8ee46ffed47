#pragma once

#include <string>

#include "faults/search/workload.h"
#include "reports/story/story.h"

/// These need a run that was recorded in full.
namespace revenant::reports {

/// A line for every event, with the names of the fault points.
[[nodiscard]] Story trace_of(const faults::Run& run);

/// Shows the first event in which two runs differ.
[[nodiscard]] std::string first_difference(const faults::Run& first, const faults::Run& second);

}  // namespace revenant::reports
