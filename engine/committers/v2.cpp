// Algorithm 2 of Hadoop's `FileOutputCommitter`, flaws included. Task commit merges the attempt's
// files straight into the destination, so job commit has only to clean up, and nothing can take
// them back.

#include "engine/committers/built_in.h"
#include "engine/committers/hadoop/file_output.h"

namespace revenant::engine {
namespace {

class V2Task final : public FileOutputTask {
 public:
  using FileOutputTask::FileOutputTask;

 private:
  sim::Status commit_task() override {
    const auto written = destination.stat(paths.of_attempt(attempt));
    if (!written || !*written) return sim::status_of(written);
    return merge_paths(destination, written->value(), context.table(),
                       NewDirectory::is_made_and_filled);
  }
};

class V2Job final : public FileOutputJob {
 public:
  using FileOutputJob::FileOutputJob;

  // Only a predecessor that ran v1 would have left such a directory.
  sim::Status recover_task(const model::AttemptId& attempt,
                           const CommitMessage& /*message*/) override {
    return sim::status_of(destination.exists(paths.of_task(attempt.job_attempt, attempt.unit)));
  }

 private:
  sim::Status commit_job() override { return clean_up_and_mark(); }
};

}  // namespace

CommitterType v2_committer() {
  return describe_committer<V2Task, V2Job>(
      "v2",
      {.usual_policy = CommitPolicy::spark, .repeatable_commit = true, .recovers_tasks = true},
      {names_option()});
}

}  // namespace revenant::engine
