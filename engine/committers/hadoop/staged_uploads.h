#pragma once

#include <string>
#include <vector>

#include "engine/committers/hadoop/file_output.h"
#include "engine/committers/hadoop/s3a_job.h"

/// What S3A's two staging committers share. An attempt writes to its local disk. Its commit uploads
/// the files without completing them, and commits the list of those uploads by v1, on the cluster's
/// HDFS.
namespace revenant::engine {

[[nodiscard]] CommitterTraits staging_traits(Replaces replaces);
[[nodiscard]] std::vector<CommitterOption> staging_options();

class StagingTask : public HadoopTask {
 public:
  StagingTask(CommitContext& task_context, const model::AttemptId& id);

  sim::Status set_up() final { return disk_.make_directories(scratch_); }

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) final {
    return disk_.create(path_of(file, scratch_));
  }

  sim::Result<bool> needs_commit() final;
  void abort() final;

 protected:
  /// Is shown the final names before anything is uploaded.
  [[nodiscard]] virtual sim::Status check_conflicts(const std::vector<PendingFile>& /*files*/) {
    return {};
  }

 private:
  sim::Status commit_task() final;
  [[nodiscard]] sim::Status upload(PendingFile& file);

  HadoopFilesystem disk_;
  HadoopFilesystem cluster_;
  FileOutputPaths paths_;
  std::string scratch_;
};

class StagingJob : public S3aJob {
 public:
  StagingJob(CommitContext& job_context, model::JobAttempt id);

  sim::Status set_up() override;
  void abort_task(const model::AttemptId& attempt) final;

 private:
  sim::Result<std::vector<PendingFile>> load_uploads() final;
  sim::Status abort_job() final;
  sim::Status remove_leftovers() final { return cluster_.remove(paths_.root); }

  HadoopFilesystem cluster_;
  FileOutputPaths paths_;
};

}  // namespace revenant::engine
