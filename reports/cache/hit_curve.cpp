#include "reports/cache/hit_curve.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

namespace revenant::reports {
namespace {

constexpr std::size_t kNeverUsed = SIZE_MAX;

/// A Fenwick tree: bytes by the position of their last use.
class BytesByUse {
 public:
  explicit BytesByUse(std::size_t positions) : sums_(positions + 1) {}

  void add(std::size_t position, std::int64_t bytes) {
    for (std::size_t i = position + 1; i < sums_.size(); i += i & -i) sums_[i] += bytes;
  }

  [[nodiscard]] std::int64_t before(std::size_t position) const {
    std::int64_t sum = 0;
    for (std::size_t i = position; i > 0; i -= i & -i) sum += sums_[i];
    return sum;
  }

 private:
  std::vector<std::int64_t> sums_;
};

/// For each access, the position of the next of its partition; past the end if there is none.
std::vector<std::size_t> next_uses(const NodeAccesses& node) {
  std::vector<std::size_t> next(node.partitions.size());
  std::vector<std::size_t> later(node.bytes.size(), kNeverUsed);
  for (std::size_t i = next.size(); i-- > 0;)
    next[i] = std::min(std::exchange(later[node.partitions[i]], i), next.size() + i);
  return next;
}

class BeladyCache {
 public:
  explicit BeladyCache(std::uint64_t size) : size_(size) {}

  /// Returns whether it was a hit.
  bool access(std::size_t now, std::size_t next_use, std::uint64_t bytes) {
    const bool is_hit = bytes_by_next_use_.erase(now) > 0;
    if (bytes > size_) return false;
    for (used_ += is_hit ? 0 : bytes; used_ > size_;)
      used_ -= bytes_by_next_use_.extract(std::prev(bytes_by_next_use_.end())).mapped();
    bytes_by_next_use_[next_use] = bytes;
    return is_hit;
  }

 private:
  std::uint64_t size_;
  std::uint64_t used_ = 0;
  std::map<std::size_t, std::uint64_t> bytes_by_next_use_;
};

}  // namespace

// An access hits if its partition fits together with all that were used since its last use.
LruCurve::LruCurve(const CacheTrace& trace) {
  std::map<std::uint64_t, std::uint64_t> accesses_by_depth;
  for (const auto& [partitions, bytes] : trace.nodes) {
    BytesByUse stack(partitions.size());
    std::vector<std::size_t> last_use(bytes.size(), kNeverUsed);
    for (std::size_t now = 0; now < partitions.size(); ++now) {
      const auto size = static_cast<std::int64_t>(bytes[partitions[now]]);
      largest_partition_ = std::max(largest_partition_, bytes[partitions[now]]);
      if (const std::size_t last = std::exchange(last_use[partitions[now]], now);
          last != kNeverUsed) {
        ++accesses_by_depth[static_cast<std::uint64_t>(stack.before(now) - stack.before(last))];
        stack.add(last, -size);
      }
      stack.add(now, size);
    }
  }
  std::uint64_t hits = 0;
  for (const auto& [depth, accesses] : accesses_by_depth)
    steps_.push_back({depth, hits += accesses});
}

std::uint64_t LruCurve::hits_at(std::uint64_t size) const {
  const auto above = std::partition_point(steps_.begin(), steps_.end(),
                                          [&](const Step& step) { return step.size <= size; });
  return above == steps_.begin() ? 0 : std::prev(above)->hits;
}

std::vector<std::uint64_t> LruCurve::notable_sizes() const {
  constexpr std::uint64_t kMostSizes = 14;
  const std::uint64_t enough =
      std::max(largest_partition_, steps_.empty() ? 0 : steps_.back().size);
  const std::uint64_t stride = std::bit_ceil((enough - largest_partition_) / kMostSizes + 1);
  std::set<std::uint64_t> sizes{largest_partition_, enough};
  for (std::uint64_t size = (largest_partition_ / stride + 1) * stride; size < enough;
       size += stride)
    sizes.insert(size);
  return {sizes.begin(), sizes.end()};
}

std::vector<std::uint64_t> belady_hits(const CacheTrace& trace,
                                       std::span<const std::uint64_t> sizes) {
  std::vector<std::uint64_t> hits(sizes.size());
  for (const NodeAccesses& node : trace.nodes) {
    const std::vector<std::size_t> next = next_uses(node);
    std::vector<BeladyCache> caches(sizes.begin(), sizes.end());
    for (std::size_t now = 0; now < next.size(); ++now) {
      for (std::size_t i = 0; i < sizes.size(); ++i) {
        if (caches[i].access(now, next[now], node.bytes[node.partitions[now]])) ++hits[i];
      }
    }
  }
  return hits;
}

}  // namespace revenant::reports
