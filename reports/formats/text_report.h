#pragma once

#include <span>
#include <string>

#include "reports/results/report.h"

namespace revenant::reports {

/// Whether a summary also has the costs, the counts of faults and probes, and every case.
enum class Verbosity : std::uint8_t { brief, verbose };

/// The verdict, what was tested and what was not, and a story for each cause.
[[nodiscard]] std::string sweep_text(const Report& report, Verbosity verbosity = Verbosity::brief);

/// The same for each. A list begins with a line for each.
[[nodiscard]] std::string sweeps_text(const Reports& reports, Verbosity verbosity);

/// Parts of that, which are not yet `printable`. `alike` are broken by the same cause.
[[nodiscard]] std::string finding_text(const Report& report, const std::string& property,
                                       bool with_story, std::span<const std::string> alike = {});
/// The one line that answers the command.
[[nodiscard]] std::string headline_text(const Report& report);
/// Costs, and the runs with each fault and probe.
[[nodiscard]] std::string statistics_text(const Report& report);
[[nodiscard]] std::string cpu_text(const properties::CpuUse& cpu);
[[nodiscard]] std::string cache_text(const properties::CacheUse& cache);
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
