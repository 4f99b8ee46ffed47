#pragma once

#include <chrono>
#include <cstdint>

#include "sim/kernel/lookup_table.h"
#include "sim/kernel/result.h"
#include "sim/kernel/time.h"
#include "sim/storage/hdfs/requests.h"

namespace revenant::sim::hdfs {

/// The NameNode's memory of the calls that have succeeded. See `CallId`.
class RetryCache {
 public:
  /// `dfs.namenode.retrycache.expirytime.millis`
  static constexpr Duration kExpiry = std::chrono::minutes(10);

  /// The answer that `call` has had, or else that of `execute`. A failure or a refusal is not
  /// remembered, so the next try runs again.
  template <class Reply, class Execute>
  [[nodiscard]] Result<Reply> answer(CallId call, Instant now, const Execute& execute) {
    if (call == CallId::none) return execute();
    Entry& entry = entries_[call];
    if (entry.reply != 0 && now - entry.time <= kExpiry) return static_cast<Reply>(entry.reply);
    Result<Reply> reply = execute();
    entry = {static_cast<std::uint64_t>(reply.value_or(Reply{})), now};
    return reply;
  }

 private:
  struct Entry {
    std::uint64_t reply = 0;  ///< A lease or true, neither of which is zero.
    Instant time{};
  };

  LookupTable<CallId, Entry> entries_;
};

}  // namespace revenant::sim::hdfs
