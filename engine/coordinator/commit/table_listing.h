#pragma once

#include <deque>
#include <set>
#include <string>
#include <vector>

#include "engine/commit/committer.h"
#include "engine/operators/core/failure.h"

namespace revenant::engine {

/// The files that a scan must read, page by page: those that a listing of the table shows, unless
/// it is a snapshot table, and then those that only the committer's records name. What the records
/// say is replaced is left out, since a listing may lag.
class TableListing : sim::Pinned {
 public:
  /// `job` is where the scanning job itself writes.
  TableListing(sim::Process& process, const WriteTarget& job, const std::string& directory);

  [[nodiscard]] bool is_done() const {
    return directories_.empty() && recorded_.empty() && has_records_;
  }

  void skip_records() { has_records_ = true; }

  /// Blocks for the next page, which may be empty.
  [[nodiscard]] Fallible<std::vector<sim::DirectoryEntry>> next_page();

 private:
  using Files = std::vector<sim::DirectoryEntry>;

  [[nodiscard]] Fallible<> add_listed(Files& page);
  [[nodiscard]] Fallible<> read_records();
  [[nodiscard]] Fallible<> add_recorded(Files& page);

  sim::Process& process_;
  WriteTarget table_;
  CommitContext context_;
  std::deque<std::string> directories_;
  std::string after_;
  std::set<std::string> listed_;
  std::set<std::string> replaced_;
  bool has_records_ = false;
  std::deque<RecordedFile> recorded_;
};

}  // namespace revenant::engine
