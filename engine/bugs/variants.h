#pragma once

#include <memory>
#include <vector>

#include "engine/commit/committer.h"

namespace revenant::engine {

/// The planted bugs that add steps to a safe committer are wrapped around it, so that its own file
/// still reads as its protocol. Unless such a bug is on, each half is made as it is.
[[nodiscard]] CommitterType with_fenced_variants(CommitterType fenced);
[[nodiscard]] CommitterType with_snapshot_variants(CommitterType snapshot);

/// A job half that passes every call on.
class JobVariant : public JobCommitter {
 public:
  JobVariant(CommitContext& its_context, std::unique_ptr<JobCommitter> half)
      : context(its_context), sound(std::move(half)) {}

  sim::Status set_up() override { return sound->set_up(); }
  sim::Status accept(const model::AttemptId& attempt, const CommitMessage& message) override {
    accepted += message;
    return sound->accept(attempt, message);
  }
  void reject(const model::AttemptId& attempt, const CommitMessage& message) override {
    sound->reject(attempt, message);
  }
  void abort_task(const model::AttemptId& attempt) override { sound->abort_task(attempt); }
  sim::Result<Decision> commit() override { return sound->commit(); }
  sim::Result<Decision> abort() override { return sound->abort(); }
  sim::Result<Decision> recover() override { return sound->recover(); }
  sim::Status janitor(bool job_has_ended) override { return sound->janitor(job_has_ended); }
  sim::Result<std::vector<RecordedFile>> recorded_files() override {
    return sound->recorded_files();
  }

 protected:
  CommitContext& context;
  std::unique_ptr<JobCommitter> sound;
  std::string accepted;  ///< All the messages.
};

}  // namespace revenant::engine
