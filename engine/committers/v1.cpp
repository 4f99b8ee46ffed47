// Algorithm 1 of Hadoop's `FileOutputCommitter`, flaws included. Task commit renames the attempt's
// directory to its task's, after deleting what is there. Job commit lists those directories and
// merges them into the destination, one file after another.

#include "engine/committers/built_in.h"
#include "engine/committers/hadoop/file_output.h"

namespace revenant::engine {
namespace {

class V1Task final : public FileOutputTask {
 public:
  using FileOutputTask::FileOutputTask;

 private:
  sim::Status commit_task() override { return promote_attempt(destination, paths, attempt); }
};

class V1Job final : public FileOutputJob {
 public:
  using FileOutputJob::FileOutputJob;

  // A task whose directory is missing "had no output to recover".
  sim::Status recover_task(const model::AttemptId& attempt,
                           const CommitMessage& /*message*/) override {
    const std::string previous = paths.of_task(attempt.job_attempt, attempt.unit);
    const auto has_output = destination.exists(previous);
    if (!has_output || !*has_output) return sim::status_of(has_output);
    const std::string committed = paths.of_task(job_attempt, attempt.unit);
    return destination.remove_and_ask(committed)
        .and_then([&](std::optional<bool> was_there) {
          if (was_there.value_or(true)) return sim::Status{};
          return destination.exists(committed).and_then([](bool is_there) {
            return is_there ? sim::fail(sim::Error::already_exists) : sim::Status{};
          });
        })
        .and_then([&] { return destination.make_directories(paths.of_job(job_attempt)); })
        .and_then([&] { return destination.rename(previous, committed); });
  }

 private:
  sim::Status commit_job() override {
    const auto tasks = committed_tasks(destination, paths, job_attempt);
    if (!tasks) return sim::fail(tasks.error());
    for (const sim::DirectoryEntry& task : *tasks) {
      auto merged = merge_paths(destination, task, context.table(), NewDirectory::is_renamed);
      if (!merged) return merged;
    }
    return clean_up_and_mark();
  }
};

}  // namespace

CommitterType v1_committer() {
  return describe_committer<V1Task, V1Job>(
      "v1", {.usual_policy = CommitPolicy::spark, .recovers_tasks = true}, {names_option()});
}

}  // namespace revenant::engine
