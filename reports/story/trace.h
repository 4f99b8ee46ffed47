#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "faults/workload/workload.h"
#include "reports/story/story.h"

namespace revenant::reports {

/// These need a run that was recorded in full.

/// Keeps what meets every condition that is given.
struct TraceFilter {
  std::optional<std::string> host{};     ///< At either end.
  std::optional<std::string> attempt{};  ///< "3.1", or "3" for every attempt of that unit.
  std::optional<std::string> path{};     ///< A part of a path that is touched.
  std::size_t skipped_events = 0;        ///< These two limit only a trace.
  std::size_t most_events = SIZE_MAX;
};

/// A line for every event.
[[nodiscard]] Story trace_of(const faults::Run& run, const TraceFilter& filter = {});

/// A line for every point at which a fault could have struck, named as in a plan.
[[nodiscard]] Story points_of(const faults::Run& run, const TraceFilter& filter = {});

/// Shows the first event in which two runs differ.
[[nodiscard]] std::string first_difference(const faults::Run& first, const faults::Run& second);

}  // namespace revenant::reports
