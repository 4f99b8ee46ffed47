#pragma once

#include <map>
#include <optional>

#include "properties/core/job_view.h"

namespace revenant::properties {

/// The splits that each unit of a job owes, and those that each attempt has read. A table counts
/// as it truly was when the job began, and a temporary one when it was committed. A
/// relation counts as the manifest that the attempt's coordinator opened, and a shuffle as what was
/// written by the attempts that it accepted.
class SplitLedger {
 public:
  explicit SplitLedger(const JobView& view) : view_(view) {}

  void apply(const sim::StoreChange& change);
  void apply(const model::Fact& fact);

  /// How the reads of `attempt` differ from one of each of its splits, or nothing.
  [[nodiscard]] std::string discrepancy(const model::AttemptId& attempt);

 private:
  using Entries = std::vector<std::pair<model::ScanId, model::Split>>;

  void fix_splits(std::optional<model::StageId> producer);
  void fix_splits(const model::RelationOpened& opened);
  void fix_shuffle_splits(const model::SectionFact& committed);

  /// Adds the splits of one file of the scan `scan` to what `owed(unit)` returns.
  template <class Owed>
  void deal(std::size_t scan, const std::string& path, std::size_t size, const Owed& owed) const;

  const JobView& view_;
  std::optional<StoredFiles>
      changed_;  ///< All the files, once one that the job may read has changed.
  bool has_begun_ = false;
  std::map<model::Unit, Entries> owed_;
  std::map<std::pair<model::JobAttempt, model::Unit>, Entries> owed_by_coordinator_;
  std::map<model::AttemptId, std::map<std::string, std::size_t>> shuffled_;  ///< Sizes by path.
  std::vector<model::AttemptId> accepted_;
  std::map<model::AttemptId, Entries> read_;
};

}  // namespace revenant::properties
