#pragma once

#include <optional>
#include <set>

#include "properties/core/judge.h"
#include "properties/core/outcome.h"

/// These judge a whole run, since a cache belongs to no one job. Each gives the first breach.
namespace revenant::properties {

/// No manifest is replaced by an older one, a job goes by one that was current, and each of its
/// scans gets exactly the bytes that this names.
[[nodiscard]] std::optional<Violation> judge_freshness(const sim::History& history,
                                                       const RunContext& run);

/// No cache holds more than its size, by its own account or on its disk, and none drops a pinned
/// entry.
[[nodiscard]] std::optional<Violation> judge_bounds(const sim::History& history,
                                                    const RunContext& run);

/// Each victim is the least recently used unpinned entry that its node does not own, or else that
/// it owns; and none goes while there is room.
[[nodiscard]] std::optional<Violation> judge_order(const sim::History& history,
                                                   const RunContext& run);

/// The part of `cache-fresh` that one ingest owes: its manifest names all the files of its accepted
/// attempts and no others, comes after they are visible and before its success, and never if it
/// aborts.
class Publication final : public Judge {
 public:
  using Judge::Judge;
  void on_change(const sim::StoreChange& change, bool visible) override;
  void on_new_state() override;
  void on_end() override;

 private:
  model::RelationVersion newest_{};
  std::vector<std::pair<sim::EventId, std::multiset<std::uint64_t>>>
      published_;  ///< With its checksums.
};

/// What the caches of a run have done. S3 is read in ranges of `read_size` bytes.
[[nodiscard]] CacheUse cache_use_in(const sim::History& history, std::uint64_t read_size);

}  // namespace revenant::properties
