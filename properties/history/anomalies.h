#pragma once

#include "properties/history/ledger.h"

namespace revenant::properties {

inline constexpr std::string_view kNoZombie = "no-zombie";
inline constexpr std::string_view kAtomic = "atomic";
inline constexpr std::string_view kCommitsOnce = "commits-once";
inline constexpr std::string_view kIsolation = "isolation";
inline constexpr std::string_view kDurable = "durable";

/// One breach of one of those properties.
struct Anomaly {
  std::string_view property;
  std::string message;
  sim::EventId event{};
  std::optional<OperationId> culprit{};
  bool is_permanent = true;
};

/// All of a timeline's, in the order of their events. After each the table is taken as it then is,
/// so that one does not hide the next.
[[nodiscard]] std::vector<Anomaly> find_anomalies(const Timeline& timeline);

/// Says what is wrong with a step that `ledger` could not book.
[[nodiscard]] std::vector<Anomaly> diagnose(const Timeline& timeline, const Ledger& ledger,
                                            std::size_t step);

/// Adds to `found` those in the lists of commits that readers gave, and those of the last state.
void audit_commits(const Timeline& timeline, std::vector<Anomaly>& found);

}  // namespace revenant::properties
