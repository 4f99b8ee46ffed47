#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "model/table/snapshot_log.h"
#include "properties/core/job_records.h"
#include "properties/core/obligation.h"
#include "sim/history/store_change.h"
#include "sim/kernel/lookup_table.h"

namespace revenant::properties {

/// The files that the log of the snapshot table `directory` names, if `files` holds that log. A
/// reader stops at the first entry that is missing or that it cannot understand.
[[nodiscard]] std::set<std::string> named_by_log(const StoredFiles& files,
                                                 const std::string& directory);

/// What each change in a run is to the readers of one snapshot table.
class SnapshotLog {
 public:
  struct Step {
    bool is_named = false;  ///< Whether the log names the changed file.
    /// For a change of the log: each file that it shows, as written, and that it hides,
    /// as removed. They have steps too.
    std::vector<const sim::StoreChange*> implied{};
    std::optional<std::string> named_twice{};  ///< A file that the log then names more than once.
  };

  /// `records` must have every change under `directory`, and outlive it.
  SnapshotLog(const Records& records, const RunContext& run_context, std::string directory);

  /// Null for a change that is not under the directory.
  [[nodiscard]] const Step* step_of(const sim::StoreChange& change) const {
    return steps_.find(&change);
  }

  [[nodiscard]] bool names_in_the_end(const std::string& path) const {
    return named_.contains(path);
  }

 private:
  void add(const sim::StoreChange& change);
  /// Returns the paths that `change` makes the log name, or no longer name.
  std::vector<std::string> change_log(const sim::StoreChange& change);
  /// Takes in the entries from `unread_` on, and returns the paths that they add or take away.
  std::set<std::string> read_on();

  std::string directory_;
  StoredFiles log_;
  model::LogVersion unread_{};  ///< The first entry that a reader does not get past.
  std::set<std::string> named_;
  std::optional<std::string> named_twice_;
  std::map<std::string, const sim::StoreChange*> written_;
  std::deque<sim::StoreChange> implied_;
  sim::LookupTable<const sim::StoreChange*, Step> steps_;
};

/// By directory. The jobs of a run share them, so that each log is followed once.
using SnapshotLogs = std::map<std::string, SnapshotLog>;

}  // namespace revenant::properties
