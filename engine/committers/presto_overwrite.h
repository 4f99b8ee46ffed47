#pragma once

#include <string>
#include <vector>

#include "engine/commit/overwrite.h"

namespace revenant::engine {

/// How Presto's Hive connector replaces the partitions that get rows, flaws included. On a
/// filesystem it moves each old directory aside and the staged one into its place, and a rollback
/// moves it back. On S3 it deletes the old files before the commit, and nothing brings them back.
class PartitionSwap {
 public:
  explicit PartitionSwap(CommitContext& context) : context_(context), store_(context.store()) {}

  /// `names` are the job's files within `staged`, which on S3 is the table.
  [[nodiscard]] sim::Status swap_in(const std::string& staged,
                                    const std::vector<std::string>& names);

  /// After the commit. Presto only logs what fails here.
  void drop_old_directories();

  /// After a rollback has removed the job's files. Presto only logs what fails here too.
  void restore_old_directories();

 private:
  [[nodiscard]] sim::Status delete_old_files(const std::string& partition);
  [[nodiscard]] sim::Status swap_directory(const std::string& staged, const std::string& partition);
  [[nodiscard]] sim::Status move_directory(const std::string& source, const std::string& target);
  [[nodiscard]] std::string aside(const std::string& partition) const;

  CommitContext& context_;
  sim::FileStore& store_;
  std::vector<std::string> moved_aside_;  ///< Also those that it has only tried to.
};

}  // namespace revenant::engine
