#pragma once

#include <map>

#include "properties/job_view.h"

namespace revenant::properties {

/// The splits that each unit of a job owes, and those that each attempt has read. A table counts
/// as it truly was when the job began, and a temporary one when it was committed.
class SplitLedger {
 public:
  explicit SplitLedger(const JobView& view);

  void apply(const sim::StoreChange& change);
  void apply(const model::Fact& fact);

  /// How the reads of `attempt` differ from one of each of its splits, or nothing.
  [[nodiscard]] std::string discrepancy(const model::AttemptId& attempt);

 private:
  using Entries = std::vector<std::pair<model::ScanId, model::Split>>;

  void fix_splits(std::optional<model::StageId> producer);

  const JobView& view_;
  std::map<std::string, StoredFiles> files_;  ///< The visible ones, of each directory that is read.
  std::map<model::Unit, Entries> owed_;
  std::map<model::AttemptId, Entries> read_;
};

}  // namespace revenant::properties
