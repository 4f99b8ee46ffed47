#pragma once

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

}  // namespace revenant::reports
