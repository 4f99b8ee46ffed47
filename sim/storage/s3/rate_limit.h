#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <string_view>

#include "sim/kernel/hash.h"
#include "sim/kernel/time.h"
#include "sim/storage/core/knobs.h"
#include "sim/storage/core/paths.h"

namespace revenant::sim::s3 {

/// Admits so many reads and so many writes to each prefix in each second. A key's prefix is its
/// directory.
class RateLimit {
 public:
  explicit RateLimit(const KnobValues& knobs)
      : most_reads_(knobs.number(store_knobs::reads_per_second)),
        most_writes_(knobs.number(store_knobs::writes_per_second)) {}

  [[nodiscard]] bool admits(Instant now, std::string_view key, bool writes) {
    if (const Instant second = std::chrono::floor<std::chrono::seconds>(now); second != second_) {
      second_ = second;
      prefixes_.clear();
    }
    Counts& counts = prefixes_[hash_bytes(key.substr(0, key.size() - name_of(key).size()))];
    return writes ? ++counts.writes <= most_writes_ : ++counts.reads <= most_reads_;
  }

 private:
  struct Counts {
    std::int64_t reads = 0;
    std::int64_t writes = 0;
  };

  std::int64_t most_reads_;
  std::int64_t most_writes_;
  Instant second_;
  std::map<std::uint64_t, Counts> prefixes_;  ///< By their hashes.
};

}  // namespace revenant::sim::s3
