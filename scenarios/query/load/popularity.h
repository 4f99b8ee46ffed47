#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "sim/kernel/random.h"

namespace revenant::scenarios {

/// Draws `count` positions below `choices` by Zipf's law: position i in proportion to (i +
/// 1)^-skew.
[[nodiscard]] inline std::vector<std::size_t> draw_by_popularity(std::size_t choices,
                                                                 std::size_t count, double skew,
                                                                 sim::Seed seed) {
  // Coarse whole weights, so that the last bit of a library's `pow` changes no draw.
  std::vector<std::uint64_t> ends;
  for (std::uint64_t total = 0; ends.size() < choices; ends.push_back(total))
    total += static_cast<std::uint64_t>(
        std::llround(1e6 * std::pow(static_cast<double>(ends.size() + 1), -skew)));
  sim::Random random(seed, "mix");
  std::vector<std::size_t> drawn(count);
  for (std::size_t& position : drawn)
    position = static_cast<std::size_t>(
        std::upper_bound(ends.begin(), ends.end(), random.below(ends.back())) - ends.begin());
  return drawn;
}

}  // namespace revenant::scenarios
