#pragma once

#include <string>

#include "reports/report.h"

namespace revenant::reports {

/// What a sweep covered, what it found, and how to replay that.
[[nodiscard]] std::string sweep_text(const Report& report);

/// One run, as a replay shows it.
struct Telling {
  sim::Seed seed{};
  std::string headline;  ///< The property that `story` is about.
  Story story;
  bool numbered = false;  ///< Whether each line shows its event.
  std::optional<faults::Shrinkage> shrinkage{};
};

/// The verdict on the one run of `report`, and its story.
[[nodiscard]] std::string replay_text(const Report& report, const Telling& telling);

}  // namespace revenant::reports
