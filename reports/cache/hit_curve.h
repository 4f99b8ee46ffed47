#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "reports/cache/trace_csv.h"

namespace revenant::reports {

/// The hits that a trace would have had under LRU, for every size of the nodes' caches at once.
/// It is exact from `largest_partition` on. Below that it is a lower bound, since a real cache
/// streams what does not fit, and evicts nothing for it.
class LruCurve {
 public:
  struct Step {
    std::uint64_t size = 0;
    std::uint64_t hits = 0;  ///< From this size to the next step's.
  };

  /// Mattson's stack algorithm, in bytes: one pass, and a logarithm for each access.
  explicit LruCurve(const CacheTrace& trace);

  [[nodiscard]] std::uint64_t hits_at(std::uint64_t size) const;
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] std::uint64_t largest_partition() const { return largest_partition_; }

  /// About a dozen round sizes, from `largest_partition` to the least that has every hit.
  [[nodiscard]] std::vector<std::uint64_t> notable_sizes() const;

 private:
  std::vector<Step> steps_;
  std::uint64_t largest_partition_ = 0;
};

/// The hits at each of `sizes`, in one pass, if the victim is always the partition whose next use
/// is farthest. No policy has more where partitions are of one size; otherwise it is a yardstick
/// only.
[[nodiscard]] std::vector<std::uint64_t> belady_hits(const CacheTrace& trace,
                                                     std::span<const std::uint64_t> sizes);

/// The hit ratio of `trace` at each of `sizes`, under LRU and under Belady's rule.
[[nodiscard]] std::string sizing_text(const CacheTrace& trace, const LruCurve& curve,
                                      std::span<const std::uint64_t> sizes);

/// The same, and the whole curve of LRU.
[[nodiscard]] std::string sizing_json(const CacheTrace& trace, const LruCurve& curve,
                                      std::span<const std::uint64_t> sizes);

}  // namespace revenant::reports
