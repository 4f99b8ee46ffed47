#include "engine/config/probes.h"
#include "engine/coordinator/job/job_steps.h"

namespace revenant::engine {
namespace {

/// `mapreduce.am.max-attempts`
constexpr std::uint32_t kJobAttemptsThatRun = 2;

class MapReduceJob {
 public:
  MapReduceJob(sim::Process& process, JobState& job, JobSteps& steps)
      : process_(process), job_(job), journal_(*job.journal), steps_(steps) {}

  std::optional<Decision> run() {
    if (job_.attempt != model::JobAttempt{0}) return take_over();
    steps_.set_up();
    return finish();
  }

 private:
  using Commit = JobJournal::Commit;

  // A commit is marked before its heartbeat, and a successor is started before it looks for the
  // mark. So if it finds none, no predecessor will commit.
  std::optional<Decision> take_over() {
    const auto commit = steps_.insist("look up", [&] { return journal_.state_of_commit(); });
    if (!job_.heartbeat_lease.confirm()) return std::nullopt;
    if (commit == Commit::succeeded) return Decision::committed;
    if (commit == Commit::begun && job_.committer().type->traits.repeatable_commit) {
      steps_.recover_tasks();
      if (steps_.has_all_output()) {
        process_.hit(probes::job_commit_repeated);
        return commit_and_mark();
      }
    }
    if (commit != Commit::not_begun) {
      job_.fail("its coordinator was lost during job commit");
      return steps_.settle();
    }
    if (number(job_.attempt) >= kJobAttemptsThatRun || !job_.heartbeat_lease.may_run()) {
      job_.fail("its coordinator was lost");
      return abort();
    }
    process_.hit(probes::job_run_again);
    if (!job_.committer().type->traits.recovers_tasks) steps_.abort_predecessor();
    steps_.set_up();
    steps_.recover_tasks();
    return finish();
  }

  std::optional<Decision> finish() {
    steps_.run_query();
    if (job_.failure) return abort();
    const auto is_first = steps_.insist("mark", [&] { return journal_.begin_commit(); });
    if (is_first != true && !job_.committer().type->traits.repeatable_commit) {
      mark_end(false);
      job_.fail("another coordinator had begun to commit");
      return abort();
    }
    if (!job_.heartbeat_lease.confirm()) return std::nullopt;
    return commit_and_mark();
  }

  Decision commit_and_mark() {
    const Decision decision = steps_.commit();
    mark_end(decision == Decision::committed);
    return decision;
  }

  void mark_end(bool has_succeeded) {
    const sim::InScope scope(process_, "mark");
    journal_.end_commit(has_succeeded);
  }

  std::optional<Decision> abort() {
    if (!job_.heartbeat_lease.confirm()) return std::nullopt;
    const Decision decision = steps_.abort();
    return job_.heartbeat_lease.resign() ? std::optional(decision) : std::nullopt;
  }

  sim::Process& process_;
  JobState& job_;
  JobJournal& journal_;
  JobSteps& steps_;
};

}  // namespace

std::optional<Decision> run_as_mapreduce(sim::Process& process, JobState& job, JobSteps& steps) {
  const auto decision = MapReduceJob(process, job, steps).run();
  if (!decision) process.hit(probes::coordinator_stood_down);
  return decision;
}

}  // namespace revenant::engine
