#pragma once

#include <chrono>
#include <functional>
#include <optional>

#include "reports/results/headway.h"
#include "scenarios/runner/wire.h"

namespace revenant::scenarios {

using reports::SeedRange;

struct SweepOptions {
  SeedRange seeds;
  std::optional<std::chrono::microseconds> time_limit{};  ///< No new run is begun after this.
  std::size_t jobs = 1;
  std::chrono::microseconds hang_after = std::chrono::minutes(1);
  std::function<bool()> interrupted = [] { return false; };
  std::function<void(const reports::Summary&)> on_progress = [](const reports::Summary&) {};
  reports::Shard shard{};  ///< For `sweep` and `explore`.
};

/// Lets a search outlive its process.
struct Journal {
  static constexpr std::chrono::seconds kInterval{10};

  std::optional<reports::Headway> resumed{};  ///< What the same search had done before.
  /// Is called about every `kInterval`, and when the search returns.
  std::function<void(const reports::Headway&)> keep{};
};

/// Numbered pieces of work that run the code under test.
struct Errands {
  /// In a worker process: does one, and adds what it showed to the parcel.
  std::function<void(std::uint64_t number, Parcel& parcel)> run;

  /// In this process: all but the kind and message for one that killed or hung its worker.
  std::function<reports::Breakage(std::uint64_t number)> blame;
};

/// Does the errands numbered `options.seeds` in worker processes, and merges their parcels. The
/// result does not depend on how many workers there are. If interrupted, or once a real program has
/// broken or a run has met a limit, it returns what had been reported by then.
[[nodiscard]] Parcel run_errands(const Errands& errands, const SweepOptions& options,
                                 const Journal& journal = {});

}  // namespace revenant::scenarios
