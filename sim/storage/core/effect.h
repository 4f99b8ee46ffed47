#pragma once

#include <utility>
#include <vector>

#include "sim/history/store_change.h"
#include "sim/hooks/lag.h"
#include "sim/kernel/time.h"

namespace revenant::sim {

/// What a store is told beside a request, and what it reports beside the reply.
struct Effect {
  Stamp actor = Stamp::none;           ///< In: whom the caller works for.
  bool partial = false;                ///< In: a batch or a read is to be done only in part.
  Lag lag{};                           ///< In: where this write is not to show yet.
  bool may_be_stale = false;           ///< In: this read is not to see the changes that lag.
  Instant now{};                       ///< In.
  bool conflicts = false;              ///< In: a condition that holds is to be refused for a race.
  bool wants_attributes = false;       ///< In: see `StoreChange`.
  Duration busy{};                     ///< Out: how long the work takes.
  std::size_t bytes_copied = 0;        ///< Out.
  std::vector<StoreChange> changes{};  ///< Out.

  void changed(StoreChange change) { changes.push_back(std::move(change)); }
};

/// The stamp of bytes that two writers contributed to.
[[nodiscard]] constexpr Stamp combined(Stamp first, Stamp second) {
  return first == second ? first : Stamp::mixed;
}

/// A copy within S3 moves 8 MB a second.
[[nodiscard]] constexpr Duration copy_time(std::uint64_t bytes) {
  return Duration{static_cast<std::int64_t>(bytes / 8)};
}

}  // namespace revenant::sim
