#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string_view>

#include "engine/coordinator/schedule/query_run.h"
#include "engine/coordinator/state/job_state.h"

namespace revenant::engine {

/// The steps that every commit policy puts a job together from. Each blocks, and a failure in it
/// becomes the job's.
class JobSteps : sim::Pinned {
 public:
  JobSteps(sim::Process& process, JobState& job);

  void set_up();

  /// Calls the committer's abort once, and ignores what comes of it.
  void abort_predecessor();

  /// Takes over what the predecessor had accepted, if the committer can.
  void recover_tasks();

  /// Runs the units that have no accepted attempt.
  void run_query();

  /// If it breaks, it is repeated or settled, as the committer's traits say.
  [[nodiscard]] Decision commit();
  [[nodiscard]] Decision abort();
  [[nodiscard]] Decision settle();

  [[nodiscard]] bool has_all_output() const;

  /// None unless this coordinator ran every unit.
  [[nodiscard]] const std::optional<model::Statistics>& statistics() const { return statistics_; }

  /// Repeats `step` in the scope `name` until it gives a lasting answer. A coordinator that cannot
  /// reach the store has nothing true to report.
  template <class Step>
  [[nodiscard]] auto insist(std::string_view name, const Step& step) {
    const sim::InScope scope(process_, name);
    for (;; process_.sleep(std::chrono::seconds(1))) {
      auto answer = step();
      if (!answer && is_transient(answer.error())) continue;
      if (!answer) job_.fail_to(fmt::format("{} the job", name), answer.error());
      return answer;
    }
  }

 private:
  sim::Process& process_;
  JobState& job_;
  CommitContext context_;
  std::unique_ptr<JobCommitter> committer_;
  std::optional<model::Statistics> statistics_;
  QueryRun query_;  ///< Outlives the commit, so that its last polls end by themselves.
};

/// Takes one attempt of a job to its end, as MapReduce's application master does. It returns none
/// once it learns that it has been replaced, and then has nothing to report.
[[nodiscard]] std::optional<Decision> run_as_mapreduce(sim::Process& process, JobState& job,
                                                       JobSteps& steps);

/// Takes a job to its end and announces that. The commit policy says what a successor does.
void execute_job(sim::Process& process, JobState& job);

}  // namespace revenant::engine
