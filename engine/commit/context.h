#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "engine/commit/write_target.h"
#include "sim/kernel/random.h"
#include "sim/storage/core/file_store.h"

namespace revenant::engine {

/// All that a committer can know and do. It has no way to read or set provenance.
class CommitContext {
 public:
  /// `target` must outlive the context.
  CommitContext(sim::Process& process, const WriteTarget& target);

  /// The table's directory, without a trailing slash.
  [[nodiscard]] const std::string& table() const { return target_.directory; }

  /// If not, the table has other jobs' files, which must come to no harm.
  [[nodiscard]] bool table_is_new() const { return target_.table_is_new; }

  /// What the job must replace. None if it only adds files.
  [[nodiscard]] const std::optional<model::Overwrite>& overwrite() const {
    return target_.overwrite;
  }

  /// Unique among the writes of a run, and fit for a file name: "job1". To a committer, each
  /// temporary table is a job of its own.
  [[nodiscard]] const std::string& job_name() const;

  /// The value of an option that the committer declares.
  [[nodiscard]] const std::string& option(std::string_view name) const;

  /// The store that holds the table.
  [[nodiscard]] sim::FileStore& store() { return *store_; }
  [[nodiscard]] bool is_on_s3() const { return is_s3(target_.store.kind); }
  [[nodiscard]] bool is_eventually_consistent() const {
    return capabilities(target_.store.kind).is_eventually_consistent;
  }

  /// The cluster's own HDFS, which every world has.
  [[nodiscard]] sim::FileStore& cluster_filesystem() { return *cluster_filesystem_; }

  /// Where a record can be created only if absent: the table's store, unless that is too weak.
  [[nodiscard]] sim::FileStore& record_store();

  /// This host's own. No other host, and so no janitor, can reach it.
  [[nodiscard]] sim::FileStore& local_disk();

  /// For a committer that stands in for other code, and makes that code's calls.
  [[nodiscard]] sim::Process& process() { return process_; }
  [[nodiscard]] const WriteTarget& target() const { return target_; }

  void sleep(sim::Duration span) { process_.sleep(span); }
  [[nodiscard]] sim::Random random(std::string_view name) { return process_.random(name); }
  void hit(const sim::Probe& probe) { process_.hit(probe); }
  [[nodiscard]] bool has(const sim::Bug& bug) const { return process_.has(bug); }

  /// `sim::in_parallel`, as wide as `commit.parallelism`.
  [[nodiscard]] sim::Status in_parallel(const std::vector<std::string>& labels,
                                        const std::function<sim::Status(std::size_t)>& work);

 private:
  sim::Process& process_;
  const WriteTarget& target_;
  std::unique_ptr<sim::FileStore> store_;
  std::unique_ptr<sim::FileStore> cluster_filesystem_;
  std::unique_ptr<sim::FileStore> local_disk_;
};

}  // namespace revenant::engine
