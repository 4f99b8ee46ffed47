#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "faults/search/seed_sweep.h"
#include "reports/results/report.h"

namespace revenant::reports {

/// How far a search has come: enough to go on from, to the result that it would have had.
struct SearchProgress {
  Summary summary{};
  std::chrono::microseconds spent{};      ///< Of real time.
  std::vector<faults::SeedRange> left{};  ///< The positions still to run, in a search of one round.
  std::uint64_t steps = 0;
  std::uint64_t visits = 0;
  std::vector<Coverage::Depth> depths{};
};

}  // namespace revenant::reports
