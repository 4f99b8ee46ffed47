#pragma once

#include <algorithm>
#include <string_view>

#include "engine/operators/core/failure.h"
#include "model/protocol/facts.h"
#include "sim/kernel/pinned.h"

namespace revenant::engine {

/// What the operators of one job hold on one worker. Buffers of exchanges and of open files have
/// limits of their own, and are not counted.
class MemoryPool : sim::Pinned {
 public:
  explicit MemoryPool(std::size_t limit) : limit_(limit) {}

  [[nodiscard]] std::size_t limit() const { return limit_; }
  [[nodiscard]] std::size_t peak() const { return peak_; }

 private:
  friend class Reservation;

  std::size_t limit_;
  std::size_t used_ = 0;
  std::size_t peak_ = 0;
};

/// One operator's share of a pool, given back when it is destroyed.
class Reservation : sim::Pinned {
 public:
  /// `holder` names the operator in an error: "a hash join".
  Reservation(MemoryPool& pool, std::string_view holder) : pool_(pool), holder_(holder) {}
  ~Reservation() { pool_.used_ -= bytes_; }

  /// Fails the query if the pool cannot give that much.
  [[nodiscard]] Fallible<> resize(std::size_t bytes) {
    const std::size_t others = pool_.used_ - bytes_;
    if (others + bytes > pool_.limit_) {
      return query_failure(
          fmt::format("{} of {} bytes on a worker "
                      "(query_max_memory_per_node): {} needs {}, and other operators hold {}; "
                      "a lower concurrent_lifespans_per_task or max_concurrent_materializations "
                      "runs fewer at a time",
                      model::JobEnded::kOverMemoryLimit, pool_.limit_, holder_, bytes, others));
    }
    bytes_ = bytes;
    pool_.used_ = others + bytes;
    pool_.peak_ = std::max(pool_.peak_, pool_.used_);
    return {};
  }

 private:
  MemoryPool& pool_;
  std::string_view holder_;
  std::size_t bytes_ = 0;
};

}  // namespace revenant::engine
