#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/commit/committer.h"
#include "engine/messages/job_spec.h"

namespace revenant::engine {

/// What a MapReduce coordinator leaves on the cluster's filesystem for its successor: markers
/// around job commit, and the history of the attempts that it has accepted.
class JobJournal {
 public:
  enum class Commit : std::uint8_t { not_begun, begun, succeeded, failed };

  struct Acceptance {
    model::AttemptId attempt;
    CommitMessage message;
  };

  JobJournal(sim::Process& process, const JobSpec& job, model::JobAttempt attempt);

  /// Returns whether this coordinator is the first of the job to begin a commit.
  [[nodiscard]] sim::Result<bool> begin_commit();
  [[nodiscard]] sim::Result<Commit> state_of_commit();

  /// These two may fail unnoticed: a successor then knows less.
  void end_commit(bool has_succeeded);
  void add(const Acceptance& acceptance);

  /// As many of the predecessor's as can be read.
  [[nodiscard]] std::vector<Acceptance> read_predecessors_history();

  /// For the janitor, after the job.
  void remove();

 private:
  std::unique_ptr<sim::FileStore> filesystem_;
  model::JobId job_;
  model::JobAttempt attempt_;
  std::string directory_;
};

}  // namespace revenant::engine
