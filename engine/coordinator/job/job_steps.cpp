#include "engine/coordinator/job/job_steps.h"

#include "engine/commit/sweep.h"
#include "engine/config/bugs/commits.h"
#include "engine/config/probes.h"
#include "engine/config/rare_paths.h"
#include "engine/coordinator/commit/manifests.h"
#include "engine/messages/announce.h"

namespace revenant::engine {

JobSteps::JobSteps(sim::Process& process, JobState& job)
    : process_(process),
      job_(job),
      context_(process, job.spec->target()),
      committer_(job.committer().type->make_job(context_, job.attempt)),
      query_(process, job) {}

void JobSteps::set_up() {
  const sim::InScope scope(process_, "set up");
  if (const sim::Status ready = committer_->set_up(); !ready)
    job_.fail_to("set the job up", ready.error());
}

void JobSteps::abort_predecessor() {
  const sim::InScope scope(process_, "clean up");
  std::ignore = committer_->abort();
}

void JobSteps::recover_tasks() {
  if (job_.failure || !job_.keeps_history()) return;
  const sim::InScope scope(process_, "recover tasks");
  for (const JobJournal::Acceptance& earlier : job_.journal->read_predecessors_history()) {
    if (!committer_->recover_task(earlier.attempt, earlier.message)) continue;
    job_.arbiter.accept(earlier.attempt);
    process_.hit(probes::task_recovered);
    announce(process_, model::AttemptFact{model::AttemptStep::recovered, earlier.attempt, {}});
    job_.journal->add(earlier);
  }
}

void JobSteps::run_query() {
  if (job_.failure || has_all_output()) return;
  open_relations(process_, job_);
  const bool runs_all = job_.arbiter.accepted_among(job_.plan()[{}].units) == 0;
  statistics_ = query_.run(*committer_);
  if (!runs_all) statistics_.reset();
}

Decision JobSteps::commit() {
  const auto commit_once = [&] { return committer_->commit(); };
  auto decision = [&] {
    const sim::InScope scope(process_, "commit");
    return commit_once();
  }();
  if (job_.failure && process_.has(bugs::abort_during_finish))
    std::ignore = remove_files(context_.store(), context_.table(), data_prefix(context_));
  if (!decision) process_.hit(probes::commit_interrupted);
  if (job_.committer().type->traits.repeatable_commit) {
    const sim::Status first = sim::status_of(decision);
    if (!first || process_.takes(rare::commit_twice)) decision = insist("commit", commit_once);
    if (!first && decision == Decision::in_doubt) job_.fail_to("commit the job", first.error());
  } else if (!decision) {
    job_.fail_to("commit the job", decision.error());
    return settle();
  }
  if (decision == Decision::aborted && !job_.failure) {
    process_.hit(probes::commit_overruled);
    job_.fail("the job had been aborted before this commit");
  }
  return decision.value_or(Decision::in_doubt);
}

Decision JobSteps::abort() {
  return insist("abort", [&] { return committer_->abort(); }).value_or(Decision::in_doubt);
}

Decision JobSteps::settle() {
  return insist("recover", [&] { return committer_->recover(); }).value_or(Decision::in_doubt);
}

bool JobSteps::has_all_output() const {
  const model::UnitRange& units = job_.plan()[{}].units;
  return job_.arbiter.accepted_among(units) == units.count;
}

}  // namespace revenant::engine
