#pragma once

#include <map>
#include <set>
#include <string_view>
#include <vector>

#include "properties/core/obligation.h"
#include "sim/history/history.h"

namespace revenant::properties {

using Records = std::vector<const sim::Record*>;

/// Finds the records that can bear on one job, so that judging many jobs takes linear time.
class JobRecords {
 public:
  /// `history` must outlive it.
  explicit JobRecords(const sim::History& history);

  /// In order: the job's facts, the changes that belong to no job, and all changes in the folders
  /// that the job reads, writes or has anything to do with. A folder is the first two parts of a
  /// path.
  [[nodiscard]] Records of(const Obligation& job) const;

 private:
  struct Trail {
    Records facts;
    std::set<std::string_view> folders;
  };

  std::map<model::JobId, Trail> jobs_;
  std::map<std::string_view, Records> folders_;
  Records of_no_job_;
};

}  // namespace revenant::properties
