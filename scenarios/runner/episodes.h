#pragma once

#include "faults/search/guided/guided_search.h"
#include "scenarios/runner/searches.h"

namespace revenant::scenarios {

struct GuidedOptions {
  static constexpr std::uint64_t kUsualEpisode = 10'000;
  static constexpr std::uint64_t kUsualEpisodeOfPrograms = 200;

  std::uint64_t episode = kUsualEpisode;  ///< Its runs.

  /// Each episode begins with some of these. If there is none, no corpus is gathered either.
  std::optional<std::vector<faults::Specimen>> corpus{};

  /// If this gives the seed of a failure, no later run is needed. The sweep's counts then depend on
  /// the number of processes.
  std::function<std::optional<sim::Seed>(const reports::Summary&)> last_seed{};
};

struct GuidedResult {
  reports::Summary summary;
  std::vector<faults::Specimen> corpus{};  ///< Between them they have shown every behaviour.
};

/// The guided search, as a row of independent episodes. A process does a whole episode and a shard
/// owns one, so the result depends on neither. A failure's seed is the number of its run, counted
/// from the first seed, and its evidence has its scenario.
[[nodiscard]] GuidedResult run_episodes(const faults::ScenarioSupply& supply,
                                        const GuidedOptions& guided, const SweepOptions& options,
                                        const CheckpointHooks& checkpoints = {});

}  // namespace revenant::scenarios
