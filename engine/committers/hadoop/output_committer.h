#pragma once

#include <string>

#include "engine/commit/committer.h"
#include "engine/commit/file_names.h"
#include "engine/commit/sweep.h"
#include "engine/committers/hadoop/filesystem.h"
#include "model/table/reader_rule.h"

/// What the committers behind Hadoop's `OutputCommitter` share.
namespace revenant::engine {

/// "task_job1_3"
[[nodiscard]] inline std::string task_name(const CommitContext& context, model::Unit unit) {
  return "task_" + context.job_name() + '_' + std::to_string(number(unit));
}

/// "attempt_job1_3.1"
[[nodiscard]] inline std::string attempt_name(const CommitContext& context,
                                              const model::AttemptId& attempt) {
  return "attempt_" + context.job_name() + '_' + to_string(attempt);
}

class HadoopTask : public TaskCommitter {
 public:
  HadoopTask(CommitContext& task_context, const model::AttemptId& id)
      : context(task_context), attempt(id), destination(task_context.store()) {}

  /// The coordinator is told nothing of the files.
  sim::Result<CommitMessage> commit() final {
    return commit_task().map([] { return CommitMessage{}; });
  }

 protected:
  [[nodiscard]] virtual sim::Status commit_task() = 0;

  /// The name that the engine gives `file`, under `directory`.
  [[nodiscard]] std::string path_of(const OutputFile& file, const std::string& directory) const {
    return file.path(directory, data_stem(context, attempt));
  }

  CommitContext& context;
  model::AttemptId attempt;
  HadoopFilesystem destination;
};

class HadoopJob : public JobCommitter {
 public:
  HadoopJob(CommitContext& job_context, model::JobAttempt id)
      : context(job_context), job_attempt(id), destination(job_context.store()) {}

  /// Job commit gets no list of winners. It trusts what it finds in the store.
  sim::Status accept(const model::AttemptId& /*attempt*/, const CommitMessage& /*message*/) final {
    return {};
  }

  sim::Result<Decision> commit() final {
    has_begun_commit_ = true;
    return commit_job().map([] { return Decision::committed; });
  }

  sim::Result<Decision> abort() final {
    return abort_job().map([] { return Decision::aborted; });
  }

  /// Nothing records how far a commit came. A driver cleans up after its own, and nobody after a
  /// lost driver.
  sim::Result<Decision> recover() final {
    if (has_begun_commit_) std::ignore = abort_job();
    return Decision::in_doubt;
  }

  /// Hadoop has none. This stands for an operator, or a lifecycle rule, after the job.
  sim::Status janitor(bool job_has_ended) final {
    if (!job_has_ended) return {};
    return abort_data_uploads(context).and_then([&] { return remove_leftovers(); });
  }

 protected:
  [[nodiscard]] virtual sim::Status commit_job() = 0;
  [[nodiscard]] virtual sim::Status abort_job() = 0;
  [[nodiscard]] virtual sim::Status remove_leftovers() { return {}; }

  [[nodiscard]] std::string success_marker() const {
    return context.table() + std::string(model::kSuccessMarker);
  }

  CommitContext& context;
  model::JobAttempt job_attempt;
  HadoopFilesystem destination;

 private:
  bool has_begun_commit_ = false;
};

/// For protocols whose output is in place before job commit, and that never take it back.
class MarkerOnlyJob final : public HadoopJob {
 public:
  using HadoopJob::HadoopJob;

  sim::Status set_up() override { return {}; }

 private:
  sim::Status commit_job() override { return destination.write(success_marker(), ""); }
  sim::Status abort_job() override { return {}; }
};

}  // namespace revenant::engine
