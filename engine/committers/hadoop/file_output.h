#pragma once

#include <string>

#include "engine/committers/hadoop/output_committer.h"

/// What the two algorithms of `FileOutputCommitter` share.
namespace revenant::engine {

/// Its directories under `root`. Jobs with the same root and job attempt share them.
struct FileOutputPaths {
  const CommitContext& context;
  std::string root;

  [[nodiscard]] std::string temporary() const { return root + "/_temporary"; }

  [[nodiscard]] std::string of_job(model::JobAttempt attempt) const {
    return temporary() + '/' + std::to_string(number(attempt));
  }

  /// Where the attempt writes.
  [[nodiscard]] std::string of_attempt(const model::AttemptId& attempt) const {
    return of_job(attempt.job_attempt) + "/_temporary/" + attempt_name(context, attempt);
  }

  /// Where v1 keeps the output of a task that has committed.
  [[nodiscard]] std::string of_task(model::JobAttempt attempt, model::Unit unit) const {
    return of_job(attempt) + '/' + task_name(context, unit);
  }
};

/// v1's task commit: what the attempt wrote takes the place of whatever its task has committed.
[[nodiscard]] sim::Status promote_attempt(HadoopFilesystem& filesystem,
                                          const FileOutputPaths& paths,
                                          const model::AttemptId& attempt);

/// What the tasks of a job attempt have committed by v1.
[[nodiscard]] sim::Result<HadoopFilesystem::Entries> committed_tasks(HadoopFilesystem& filesystem,
                                                                     const FileOutputPaths& paths,
                                                                     model::JobAttempt attempt);

/// What a merge does with a directory whose target is missing.
enum class NewDirectory : std::uint8_t { is_renamed, is_made_and_filled };

/// Moves `source` to `target` one entry after another. Where names collide, `source` wins.
[[nodiscard]] sim::Status merge_paths(HadoopFilesystem& filesystem,
                                      const sim::DirectoryEntry& source, const std::string& target,
                                      NewDirectory rule);

class FileOutputTask : public HadoopTask {
 public:
  using HadoopTask::HadoopTask;

  sim::Result<std::unique_ptr<sim::FileWriter>> open(const OutputFile& file) final {
    return destination.create(path_of(file, paths.of_attempt(attempt)));
  }

  sim::Result<bool> needs_commit() final { return destination.exists(paths.of_attempt(attempt)); }
  void abort() final { std::ignore = destination.remove(paths.of_attempt(attempt)); }

 protected:
  FileOutputPaths paths{context, context.table()};
};

class FileOutputJob : public HadoopJob {
 public:
  using HadoopJob::HadoopJob;

  sim::Status set_up() final { return destination.make_directories(paths.of_job(job_attempt)); }

  void abort_task(const model::AttemptId& attempt) final {
    std::ignore = destination.remove(paths.of_attempt(attempt));
  }

 protected:
  /// It removes the work of every job in this destination.
  sim::Status abort_job() final { return destination.remove(paths.temporary()); }

  sim::Status remove_leftovers() final { return context.store().remove_tree(paths.temporary()); }

  [[nodiscard]] sim::Status clean_up_and_mark() {
    return abort_job().and_then([&] { return destination.write(success_marker(), ""); });
  }

  FileOutputPaths paths{context, context.table()};
};

}  // namespace revenant::engine
