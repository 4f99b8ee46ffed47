#pragma once

#include <deque>

#include "engine/coordinator/schedule/section_run.h"

namespace revenant::engine {

/// Runs the sections of a job, each once those that it needs have committed their temporary
/// tables. A finished section is never run again.
class QueryRun : sim::Pinned {
 public:
  QueryRun(sim::Process& process, JobState& job)
      : process_(process), job_(job), workers_(process, job) {}

  /// Blocks until `committer` has all the output of the last section, and returns its statistics.
  /// It returns none if the job has failed.
  [[nodiscard]] std::optional<model::Statistics> run(JobCommitter& committer);

 private:
  void materialize_all();
  void materialize(const Section& section);
  [[nodiscard]] Fallible<> commit(JobCommitter& committer);

  sim::Process& process_;
  JobState& job_;
  LeastLoaded placement_;
  WorkerPool workers_;
  std::deque<SectionRun>
      sections_;  ///< They outlive their work, so their last polls end by themselves.
};

}  // namespace revenant::engine
