#include "engine/coordinator/commit/janitor.h"

#include "engine/commit/sweep.h"
#include "engine/config/bugs/queries.h"
#include "engine/coordinator/state/job_journal.h"
#include "engine/messages/announce.h"
#include "sim/cluster/provenance.h"

namespace revenant::engine {
namespace {

void tidy(sim::Process& process, const WriteTarget& target, bool job_has_ended) {
  CommitContext context(process, target);
  std::ignore =
      target.committer.type->make_job(context, model::JobAttempt{0})->janitor(job_has_ended);
}

}  // namespace

void drop_temporary_tables(sim::Process& process, const JobSpec& job, bool ask_committer) {
  if (!job.plan->has_temporary_tables()) return;
  const sim::InScope scope(process, "drop");
  for (const auto& [section, target] : job.targets) {
    if (number(section) == 0) continue;
    announce(process, model::SectionFact{model::SectionFact::Step::dropped, job.id(), section});
    if (ask_committer) tidy(process, target, true);
  }
  const std::string directory = temporary_directory(job.id());
  CommitContext context(process, job.targets.rbegin()->second);
  std::ignore = remove_with_uploads(context.store(), directory);
  if (context.is_eventually_consistent())
    std::ignore = context.record_store().remove_tree(directory);
}

void run_janitor(sim::Process& process, const JobSpec& job, bool job_has_ended) {
  const sim::WorkingFor stamp(process, sim::Stamp{model::Author{job.id()}.pack()});
  if (job_has_ended) {
    tidy(process, job.target(), true);
    if (job.target().committer.policy == CommitPolicy::mapreduce)
      JobJournal(process, job, {}).remove();
    if (!process.has(bugs::rollback_skips_scratch)) drop_temporary_tables(process, job, true);
    return;
  }
  for (const auto& entry : job.targets) tidy(process, entry.second, false);
}

void patrol(sim::Process& process, const std::vector<SharedJob>& jobs) {
  sim::Random random = process.random("rounds");
  for (int pass = 0; pass < 3; ++pass) {
    process.sleep(sim::Duration{random.spread(10 * sim::kMillisecond, 20 * sim::kSecond)});
    for (const SharedJob& job : jobs) run_janitor(process, *job, false);
  }
}

}  // namespace revenant::engine
