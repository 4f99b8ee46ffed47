#pragma once

#include <set>

#include "properties/history/timeline.h"

namespace revenant::properties {

/// Follows which operations have taken effect, from step to step of a timeline.
///
/// New rows name their operation. A delete leaves no such trace, and a group commit may hide one
/// operation behind another, so the ledger keeps every account that still fits.
class Ledger {
 public:
  /// `timeline` must outlive it.
  Ledger(const Timeline& timeline, Isolation isolation);

  /// Books `step` as the whole effects of operations that were under way, each for the first time.
  /// Returns false, and changes nothing, if it is no such thing. Throws `sim::LimitReached` if
  /// there are too many ways to try.
  [[nodiscard]] bool book(std::size_t step);

  /// Goes past a step that could not be booked. What was under way then is owed no more.
  void write_off(std::size_t step);

  /// The operations that were reported as committed before `event`, and have had no effect. From
  /// then on they count as unknown.
  [[nodiscard]] std::vector<OperationId> collect(sim::EventId event);

  /// Whether `operation` alone, at the ledger's isolation, gives `step` from the one before.
  [[nodiscard]] bool fits(OperationId operation, std::size_t step) const;

 private:
  using Account = std::vector<bool>;  ///< For each operation, whether it has taken effect.

  struct Search;

  [[nodiscard]] bool is_under_way(OperationId operation, std::size_t step) const;
  [[nodiscard]] std::set<RowIds> effects(OperationId operation, const RowIds& table,
                                         std::size_t step) const;
  [[nodiscard]] std::optional<Search> search_for(std::size_t step) const;
  void extend(Search& search, const RowIds& table, const Account& account) const;
  void drop_worse_accounts();

  const Timeline& timeline_;
  const TableHistory& history_;
  Isolation isolation_;
  std::set<Account> accounts_;
  std::vector<bool> is_owed_;  ///< Committed, and it cannot have found nothing to do.
  std::vector<bool> is_late_;  ///< It was owed, and may still come.
};

}  // namespace revenant::properties
