#include "engine/coordinator/janitor.h"

#include "engine/commit/committer.h"
#include "sim/cluster/provenance.h"

namespace revenant::engine {

void run_janitor(sim::Process& process, const WriteTarget& target, bool job_has_ended) {
  const sim::WorkingFor stamp(process, sim::Stamp{model::Author{target.job}.pack()});
  CommitContext context(process, target);
  std::ignore =
      target.committer.type->make_job(context, model::JobAttempt{0})->janitor(job_has_ended);
}

void patrol(sim::Process& process, const WriteTarget& target) {
  sim::Random random = process.random("rounds");
  for (int pass = 0; pass < 3; ++pass) {
    process.sleep(sim::Duration{random.spread(10 * sim::kMillisecond, 20 * sim::kSecond)});
    run_janitor(process, target, false);
  }
}

}  // namespace revenant::engine
