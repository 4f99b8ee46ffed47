#pragma once

#include <chrono>
#include <cstdint>
#include <vector>

#include "reports/results/report.h"

namespace revenant::reports {

struct SeedRange {
  std::uint64_t first = 1;
  std::uint64_t count = 0;
};

/// How far a search has come: enough to go on from, to the result that it would have had.
struct Headway {
  Summary summary{};
  std::chrono::microseconds spent{};  ///< Of real time.
  std::vector<SeedRange> left{};      ///< Of a sweep. The rest are an exploration's.
  std::uint64_t steps = 0;
  std::uint64_t visits = 0;
  std::vector<Coverage::Depth> depths{};
};

}  // namespace revenant::reports
