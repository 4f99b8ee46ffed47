#pragma once

#include "faults/search/exhaustive_search.h"
#include "faults/search/seed_sweep.h"
#include "faults/workload/input.h"
#include "reports/results/search_progress.h"
#include "reports/study/run_sample.h"

/// Each of these runs one strategy in worker processes. Unless time ends it, its result does not
/// depend on how many there are. A run that crashes or hangs its process is reported, and the
/// search goes on. It ends early at an interrupt, once a real program has broken, or at a limit.
namespace revenant::scenarios {

struct SweepOptions {
  faults::SeedRange seeds;
  std::optional<std::chrono::microseconds> time_limit{};  ///< No new run is begun after this.
  std::size_t jobs = 1;
  std::chrono::microseconds hang_after = std::chrono::minutes(1);
  std::function<bool()> interrupted = [] { return false; };
  std::function<void(const reports::Summary&)> on_progress = [](const reports::Summary&) {};
  faults::Shard shard{};  ///< For `sweep` and `explore`.
};

/// Lets a search outlive its process.
struct CheckpointHooks {
  static constexpr std::chrono::seconds kInterval{10};

  std::optional<reports::SearchProgress> resumed{};  ///< What the same search had done before.
  /// Is called about every `kInterval`, and when the search returns.
  std::function<void(const reports::SearchProgress&)> keep = [](const reports::SearchProgress&) {};
};

[[nodiscard]] reports::Summary sweep(const faults::Workload& workload, const SweepOptions& options,
                                     const CheckpointHooks& checkpoints = {});

struct Exploration {
  reports::Summary summary;
  reports::Coverage coverage;
};

[[nodiscard]] Exploration explore(const faults::Workload& workload,
                                  const faults::ExploreOptions& options,
                                  const SweepOptions& sweep_options,
                                  const CheckpointHooks& checkpoints = {});

/// Runs `options.seeds.count` variations of `original`, which has a plan.
[[nodiscard]] std::pair<reports::Summary, reports::Neighbourhood> try_nearby(
    const faults::Workload& workload, const faults::Case& original, const SweepOptions& options);

/// A sweep that also gives what a study keeps of each run, in the order of the seeds.
[[nodiscard]] std::pair<reports::Summary, std::vector<reports::RunSample>> sample_runs(
    const faults::Workload& workload, std::uint32_t warm_up, const SweepOptions& options);

}  // namespace revenant::scenarios
