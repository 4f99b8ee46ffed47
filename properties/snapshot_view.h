#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "properties/obligation.h"
#include "sim/history/store_change.h"

namespace revenant::properties {

/// The files that the log of the snapshot table `directory` names, if `files` holds that log. A
/// reader stops at the first entry that is missing or that it cannot understand.
[[nodiscard]] std::set<std::string> named_by_log(const StoredFiles& files,
                                                 const std::string& directory);

/// Follows a snapshot table's log, and says what a change of it is to the table's readers.
class SnapshotView {
 public:
  SnapshotView(const Circumstances& circumstances, std::string directory);

  [[nodiscard]] bool names(const std::string& path) const { return named_.contains(path); }

  /// A file that the log names more than once, if there is one.
  [[nodiscard]] const std::optional<std::string>& named_twice() const { return named_twice_; }

  /// For a change of the log: each file of this run that it shows, as written, and that it hides,
  /// as removed. They live as long as this view.
  [[nodiscard]] std::vector<const sim::StoreChange*> apply(const sim::StoreChange& change);

 private:
  const Circumstances& circumstances_;
  std::string directory_;
  StoredFiles log_;
  std::set<std::string> named_;
  std::optional<std::string> named_twice_;
  std::map<std::string, const sim::StoreChange*> written_;
  std::deque<sim::StoreChange> implied_;
};

}  // namespace revenant::properties
