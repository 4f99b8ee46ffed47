#pragma once

#include "sim/kernel/hash.h"

namespace revenant::faults {

/// One of `count` parts of a sweep, from 1.
struct Shard {
  static constexpr std::uint64_t kMost = 100'000;

  std::uint64_t index = 1;
  std::uint64_t count = 1;

  /// Of every `count` pieces of work in a row, each shard owns one. Its place among them varies, so
  /// that no shard gets all of the runs that are made twice.
  [[nodiscard]] bool owns(std::uint64_t position) const {
    return count == 1 ||
           (position % count + sim::mix(position / count, count) % count) % count == index - 1;
  }

  /// How many of the first `total` pieces it owns.
  [[nodiscard]] std::uint64_t share_of(std::uint64_t total) const {
    std::uint64_t owned = total / count;
    for (std::uint64_t position = owned * count; position < total; ++position)
      owned += owns(position) ? 1U : 0U;
    return owned;
  }
};

}  // namespace revenant::faults
