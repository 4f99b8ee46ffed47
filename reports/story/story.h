#pragma once

#include <string>
#include <vector>

#include "faults/search/workload.h"

namespace revenant::reports {

struct StoryLine {
  sim::Instant time;
  std::string host;
  std::string text;
  bool is_breach = false;  ///< The violation shows here.
};

using Story = std::vector<StoryLine>;

/// Tells the faults, the losses and the job's end. If `violation` concerns a unit, it also tells
/// that unit's attempts and files; without one, it tells which units were run again.
[[nodiscard]] Story tell_story(const faults::Run& run, const sim::Violation* violation);

}  // namespace revenant::reports
