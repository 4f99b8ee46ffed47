#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "engine/config/cache_knobs.h"

namespace revenant::engine {

/// Steers a cache's size toward a miss ratio. After each window of accesses it scales the size by
/// one plus half the error. It grows only a cache that has lacked room: cold misses need no space.
class SizeController {
 public:
  explicit SizeController(const sim::KnobValues& knobs)
      : target_(knobs.number(cache_knobs::target_miss_ratio)),
        window_(knobs.number(cache_knobs::window)),
        most_(knobs.number(cache_knobs::max_size)) {}

  void on_access(bool is_miss, std::uint64_t bytes) {
    ++accesses_;
    misses_ += is_miss ? 1 : 0;
    largest_ = std::max(largest_, static_cast<std::int64_t>(bytes));
  }
  void on_lack_of_room() { has_lacked_room_ = true; }

  /// The new size, if a window is over and calls for one. It has room for any partition seen.
  [[nodiscard]] std::optional<std::uint64_t> next_size(std::uint64_t capacity, std::uint64_t used) {
    if (target_ == 0 || accesses_ < window_) return std::nullopt;
    const std::int64_t error =
        sim::kWhole * std::exchange(misses_, 0) / std::exchange(accesses_, 0) - target_;
    if (!std::exchange(has_lacked_room_, false) && error > 0) return std::nullopt;
    // Room that is far from being used goes at once.
    const auto size =
        static_cast<std::int64_t>(error < 0 ? std::min(capacity, 2 * used) : capacity);
    const std::int64_t next =
        std::min(most_, std::max(largest_, size + size * error / (2 * sim::kWhole)));
    return std::cmp_equal(next, capacity) ? std::nullopt
                                          : std::optional(static_cast<std::uint64_t>(next));
  }

 private:
  std::int64_t target_;
  std::int64_t window_;
  std::int64_t most_;
  std::int64_t accesses_ = 0;
  std::int64_t misses_ = 0;
  std::int64_t largest_ = 0;
  bool has_lacked_room_ = false;
};

}  // namespace revenant::engine
