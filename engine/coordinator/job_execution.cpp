#include "engine/coordinator/job_execution.h"

#include "engine/coordinator/janitor.h"
#include "engine/coordinator/query_run.h"
#include "engine/messages/announce.h"
#include "engine/messages/probes.h"
#include "engine/messages/rare_paths.h"
#include "sim/cluster/provenance.h"

namespace revenant::engine {
namespace {

using Ending = model::JobEnded::Ending;

class JobExecution {
 public:
  JobExecution(sim::Process& process, JobState& job)
      : process_(process),
        job_(job),
        context_(process, job.spec->target()),
        committer_(job.spec->target().committer.type->make_job(context_, job.attempt)) {}

  model::JobEnded run() {
    const bool is_first = job_.attempt == model::JobAttempt{0};
    const Decision decision = is_first ? run_first() : succeed_predecessor();
    drop_temporary_tables(process_, *job_.spec, !is_first);
    model::JobEnded ended{job_.id(), job_.attempt};
    if (decision == Decision::committed) {
      ended.ending = Ending::succeeded;
      ended.statistics = std::move(statistics_);
    } else {
      ended.ending = decision == Decision::aborted ? Ending::aborted : Ending::in_doubt;
      ended.error = job_.failure.value_or("the committer gave no reason");
    }
    return ended;
  }

 private:
  Decision run_first() {
    set_up();
    if (!job_.failure) statistics_ = query_.run(*committer_);
    if (job_.failure) return insist("abort", &JobCommitter::abort);
    const Decision decision = commit();
    if (decision == Decision::aborted && !job_.failure) {
      process_.hit(probes::commit_overruled);
      job_.fail("the job had been aborted before this commit");
    }
    return decision;
  }

  Decision succeed_predecessor() {
    job_.fail("its coordinator was lost");
    const Decision decision = insist("recover", &JobCommitter::recover);
    process_.hit(decision == Decision::committed ? probes::successor_committed
                                                 : probes::successor_aborted);
    return decision;
  }

  void set_up() {
    const sim::InScope scope(process_, "set up");
    const sim::Status ready = committer_->set_up();
    if (!ready) job_.fail(store_failure("set the job up", ready.error()).value().message);
  }

  Decision commit() {
    const auto decision = [&] {
      const sim::InScope scope(process_, "commit");
      return committer_->commit();
    }();
    const bool repeatable = job_.spec->target().committer.type->traits.repeatable_commit;
    if (decision && !(repeatable && process_.takes(rare::commit_twice))) return *decision;
    if (!decision) process_.hit(probes::commit_interrupted);
    if (repeatable) return insist("commit", &JobCommitter::commit);
    job_.fail(store_failure("commit the job", decision.error()).value().message);
    return insist("recover", &JobCommitter::recover);
  }

  /// A coordinator that cannot reach the store has nothing true to report, so it keeps trying.
  Decision insist(std::string_view step_name, sim::Result<Decision> (JobCommitter::*step)()) {
    const sim::InScope scope(process_, step_name);
    for (;; process_.sleep(std::chrono::seconds(1))) {
      const auto decision = (*committer_.*step)();
      if (decision) return *decision;
      if (is_transient(decision.error())) continue;
      job_.fail(
          store_failure(fmt::format("{} the job", step_name), decision.error()).value().message);
      return Decision::in_doubt;
    }
  }

  sim::Process& process_;
  JobState& job_;
  CommitContext context_;
  std::unique_ptr<JobCommitter> committer_;
  std::optional<model::Statistics> statistics_;
  QueryRun query_{process_,
                  job_};  ///< Outlives the commit, so that its last polls end by themselves.
};

}  // namespace

void execute_job(sim::Process& process, JobState& job) {
  const sim::InScope scope(process, job.scope, sim::InScope::From::root);
  const sim::WorkingFor stamp(process, sim::Stamp{model::Author{job.id()}.pack()});
  announce(process, model::CoordinatorStarted{job.id(), job.attempt});
  model::JobEnded ended = JobExecution(process, job).run();
  job.ending = ended.ending;
  announce(process, std::move(ended));
  job.close_exchanges();
}

}  // namespace revenant::engine
