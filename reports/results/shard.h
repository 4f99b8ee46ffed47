#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "reports/results/summary.h"
#include "sim/kernel/hash.h"

namespace revenant::reports {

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

/// All that decides a sweep's result, by name: "build", "seeds" and so on. Only parts of the same
/// sweep can be joined.
using SweepIdentity = std::map<std::string, std::string>;

/// What a shard's report must have, beside its summary, to be merged.
struct ShardPapers {
  Shard shard;
  SweepIdentity identity;
  std::vector<std::string> notes{};   ///< Those that say nothing of this shard alone.
  std::vector<Breakage> breakages{};  ///< As they were before any was shrunk.
  std::string hang_after{};
  bool has_program = false;
  std::string executable{};  ///< A hash. Two builds of one commit can differ, so it only warns.
};

}  // namespace revenant::reports
