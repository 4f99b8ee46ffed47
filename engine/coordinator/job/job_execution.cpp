#include "engine/config/bugs/queries.h"
#include "engine/config/probes.h"
#include "engine/coordinator/commit/janitor.h"
#include "engine/coordinator/commit/manifests.h"
#include "engine/coordinator/job/job_steps.h"
#include "engine/messages/announce.h"
#include "sim/cluster/provenance.h"

namespace revenant::engine {
namespace {

/// As in Presto and Spark: the first coordinator runs the job, and a successor only settles it.
Decision run_or_settle(JobState& job, JobSteps& steps) {
  if (job.attempt != model::JobAttempt{0}) {
    job.fail("its coordinator was lost");
    return steps.settle();
  }
  steps.set_up();
  steps.run_query();
  return job.failure ? steps.abort() : steps.commit();
}

std::optional<model::JobEnded> take_to_its_end(sim::Process& process, JobState& job) {
  using Ending = model::JobEnded::Ending;
  JobSteps steps(process, job);
  const auto decision = job.committer().policy == CommitPolicy::mapreduce
                            ? run_as_mapreduce(process, job, steps)
                            : run_or_settle(job, steps);
  if (!decision) return std::nullopt;
  const bool is_successor = job.attempt != model::JobAttempt{0};
  if (is_successor && decision == Decision::committed) process.hit(probes::successor_committed);
  if (is_successor && decision == Decision::aborted) process.hit(probes::successor_aborted);
  if (decision == Decision::committed || !process.has(bugs::rollback_skips_scratch))
    drop_temporary_tables(process, *job.spec, is_successor);
  if (decision == Decision::committed && job.plan()[{}].write()->table->relation) {
    if (const auto published = publish_relation(process, job, steps.statistics()); !published)
      return model::JobEnded{job.id(), job.attempt, Ending::in_doubt, published.error().message};
  }
  if (decision == Decision::committed)
    return model::JobEnded{job.id(), job.attempt, Ending::succeeded, {}, steps.statistics()};
  return model::JobEnded{job.id(), job.attempt,
                         decision == Decision::aborted ? Ending::aborted : Ending::in_doubt,
                         job.failure.value_or("the committer gave no reason")};
}

}  // namespace

void execute_job(sim::Process& process, JobState& job) {
  const sim::InScope scope(process, job.scope, sim::InScope::From::root);
  const sim::WorkingFor stamp(process, sim::Stamp{model::Author{job.id()}.pack()});
  announce(process, model::CoordinatorStarted{job.id(), job.attempt});
  if (auto ended = take_to_its_end(process, job)) {
    job.ending = ended->ending;
    announce(process, std::move(*ended));
  }
  job.close_exchanges();
}

}  // namespace revenant::engine
