#pragma once

#include "scenarios/runner/child_process.h"
#include "scenarios/runner/episodes.h"

namespace revenant::scenarios {

/// A case that has shown something new in its episode.
struct Keeper {
  std::uint64_t position = 0;
  faults::Specimen specimen;
  std::vector<faults::Behaviour> discoveries;
};

/// Makes the runs of episodes, in a worker process. A position counts runs from 0.
class EpisodeWorker {
 public:
  struct Batch {
    reports::Summary summary{};
    std::vector<Keeper> keepers{};
  };

  EpisodeWorker(const faults::ScenarioSupply& supply, const GuidedOptions& guided,
                const SweepOptions& options)
      : supply_(supply), guided_(guided), options_(options) {}

  /// The runs of their episode that come before `positions` are made again if need be, and not
  /// counted.
  [[nodiscard]] Batch run(faults::SeedRange positions, ChildProcess::Progress& progress);

  /// If set, it is shown the run in hand whenever that changes, for one that may never return.
  std::function<void(const faults::Specimen&)> on_specimen;

 private:
  void begin_episode(std::uint64_t position);
  void make_run(Batch& batch);

  const faults::ScenarioSupply& supply_;
  const GuidedOptions& guided_;
  const SweepOptions& options_;
  std::optional<faults::GuidedSearch> search_;
  std::uint64_t position_ = 0;            ///< Of its next run.
  std::vector<std::string> active_bugs_;  ///< Those that need not be tested for again.
};

}  // namespace revenant::scenarios
