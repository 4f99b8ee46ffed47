#pragma once

#include <string>

#include "reports/results/report.h"

namespace revenant::reports {

/// What a sweep covered, what it found, and how to replay that.
[[nodiscard]] std::string sweep_text(const Report& report);

/// The same for each, and for a list a line for each at the end.
[[nodiscard]] std::string sweeps_text(const Reports& reports);

/// Parts of that, which are not yet `printable`.
[[nodiscard]] std::string finding_text(const Report& report, const std::string& property,
                                       bool with_story);
/// What kept the runs from meaning what they should.
[[nodiscard]] std::string troubles_text(const Report& report);
[[nodiscard]] std::string coverage_text(const Coverage& coverage);
/// "12 rows in 3 files"
[[nodiscard]] std::string committed_text(const Reach& reach);
/// The properties that held, and those that were not tested.
[[nodiscard]] std::string verdicts_text(const Report& report);
/// What else it did not test, beside what `inconclusive_text` and `verdicts_text` say.
[[nodiscard]] std::vector<std::string> lesser_gaps(const Report& report);
/// One line with the reason and what to change, or nothing.
[[nodiscard]] std::string inconclusive_text(const Report& report);
/// ", shard 2/4", or nothing.
[[nodiscard]] std::string shard_text(const Report& report);

/// A line for each failing seed.
[[nodiscard]] std::string failing_seeds_text(const Reports& reports);

/// One run, as a replay shows it.
struct ReplayStory {
  sim::Seed seed{};
  std::string headline;  ///< The property that `story` is about.
  Story story;
  bool numbered = false;  ///< Whether each line shows its event.
  std::optional<faults::Shrinkage> shrinkage{};
};

/// The verdict on the one run of `report`, and its story.
[[nodiscard]] std::string replay_text(const Report& report, const ReplayStory& replay_story);

}  // namespace revenant::reports
