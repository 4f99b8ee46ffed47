#pragma once

#include <cstdint>
#include <cstdlib>

namespace revenant::testing {

/// `./dev test` is the quick tier. `./dev test --long` sets REVENANT_LONG, and also runs the suites
/// whose names end in LongSweeps.
[[nodiscard]] inline bool is_long_tier() { return std::getenv("REVENANT_LONG") != nullptr; }

/// The size of a sweep in this tier.
[[nodiscard]] inline std::uint64_t sized(std::uint64_t quick, std::uint64_t in_long_tier) {
  return is_long_tier() ? in_long_tier : quick;
}

}  // namespace revenant::testing
