#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "faults/workload/workload.h"

namespace revenant::reports {

struct StoryLine {
  sim::Instant time;
  std::string host;
  std::string text;
  bool is_breach = false;  ///< The violation shows here.
  sim::EventId event{};    ///< For a point, the event that it follows.
};

using Story = std::vector<StoryLine>;

/// Tells what, of all that happened before `violation`, a reader needs: the faults, the losses, and
/// the attempts and files of the units concerned. Without a violation it tells which units were run
/// again. The run must be recorded in full.
[[nodiscard]] Story tell_story(const faults::Run& run, const properties::Violation* violation);

/// These need a run that was recorded in full.

/// The last line of a violation that `shows_at_end`: the janitor's last call, or else the run's
/// end.
[[nodiscard]] StoryLine last_chance(const sim::History& history,
                                    const properties::Violation& violation);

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
