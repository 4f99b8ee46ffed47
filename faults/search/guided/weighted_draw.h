#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "sim/kernel/random.h"

namespace revenant::faults {

/// Draws one of several items, each in proportion to its weight.
template <class Item>
class WeightedDraw {
 public:
  void add(Item item, std::uint64_t weight) {
    if (weight > 0) entries_.push_back({total_ += weight, std::move(item)});
  }

  /// None if nothing has any weight.
  [[nodiscard]] std::optional<Item> draw(sim::Random& random) const {
    if (entries_.empty()) return std::nullopt;
    return std::ranges::upper_bound(entries_, random.below(total_), {}, &Entry::end)->item;
  }

 private:
  struct Entry {
    std::uint64_t end;
    Item item;
  };

  std::vector<Entry> entries_;
  std::uint64_t total_ = 0;
};

}  // namespace revenant::faults
