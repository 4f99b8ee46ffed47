#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "faults/search/workload.h"
#include "reports/summary.h"

namespace revenant::scenarios {

struct SeedRange {
  std::uint64_t first = 1;
  std::uint64_t count = 0;
};

struct SweepOptions {
  SeedRange seeds;
  std::optional<std::chrono::microseconds> time_limit{};  ///< No new seed is begun after this.
  std::size_t jobs = 1;
  std::chrono::microseconds hang_after = std::chrono::minutes(1);
  std::string scenario = "{}";  ///< JSON text that describes the workload, for its cases.
  std::string build{};
  std::function<bool()> interrupted = [] { return false; };
  std::function<void(const reports::Summary&)> on_progress = [](const reports::Summary&) {};
};

/// One seed in this many, from the first on, is run twice to check determinism.
inline constexpr std::uint64_t kRerunEvery = 50;

/// Runs seeds in worker processes. The summary does not depend on how many there are. A seed that
/// crashes or hangs its process is reported, and the sweep goes on. If interrupted, it returns
/// the runs that had been reported by then.
[[nodiscard]] reports::Summary sweep(const faults::Workload& workload, const SweepOptions& options);

}  // namespace revenant::scenarios
