// S3A's partitioned staging committer, flaws included. A conflict concerns only the partitions
// that the job writes to: `fail` looks for them in each task commit, and `replace` deletes them
// before job commit completes anything. A table without partitions never fails, and is replaced
// whole.

#include "engine/committers/built_in.h"
#include "engine/committers/hadoop/staged_uploads.h"

namespace revenant::engine {
namespace {

class PartitionedTask final : public StagingTask {
 public:
  using StagingTask::StagingTask;

 private:
  sim::Status check_conflicts(const std::vector<PendingFile>& files) override {
    if (context.option("conflict") != "fail") return {};
    for (const std::string& partition : directories_of(files)) {
      if (partition == context.table()) continue;
      const auto is_there = destination.exists(partition);
      if (!is_there || *is_there)
        return sim::fail(is_there ? sim::Error::destination_exists : is_there.error());
    }
    return {};
  }
};

class PartitionedJob final : public StagingJob {
 public:
  using StagingJob::StagingJob;

 private:
  sim::Status resolve_conflicts(const std::vector<PendingFile>& files) override {
    if (context.option("conflict") != "replace") return {};
    const std::set<std::string> partitions = directories_of(files);
    return for_each_path(context, {partitions.begin(), partitions.end()},
                         [&](const std::string& path) { return destination.remove(path); });
  }
};

}  // namespace

CommitterType partitioned_committer() {
  return describe_committer<PartitionedTask, PartitionedJob>(
      "partitioned", staging_traits(Replaces::partitions), staging_options());
}

}  // namespace revenant::engine
