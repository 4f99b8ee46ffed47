#include "scenarios/query/user.h"

#include "engine/coordinator/janitor.h"
#include "engine/messages/knobs.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::scenarios {

void User::run_jobs() {
  sim::FiberGroup beside(process_);
  beside.spawn("second job", [this] {
    process_.wait(changed_, "a second job", [this] { return !can_add_job(); });
    if (second_job_) std::ignore = client_.run(second_job_);
  });
  for (const std::size_t count : steps_) {
    if (submissions_.succeeded < submissions_.begun) return;
    const auto jobs = std::span(jobs_).subspan(submissions_.begun, count);
    run_step(jobs);
    is_in_first_step_ = false;
    changed_.notify();
    beside.join();
    if (!process_.knobs().is_on(engine::knobs::early_janitor)) continue;
    const sim::InScope scope(process_, "early janitor");
    for (const engine::SharedJob& job : jobs)
      engine::run_janitor(process_, *job, !in_doubt_.contains(job->id()));
  }
}

void User::tidy_up() {
  for (const engine::SharedJob& job : std::span(jobs_).first(submissions_.begun))
    engine::run_janitor(process_, *job, true);
  if (second_job_) engine::run_janitor(process_, *second_job_, true);
}

void User::add_job(engine::SharedJob job) {
  second_job_ = std::move(job);
  submissions_.has_second_job = true;
  changed_.notify();
}

void User::run_step(std::span<const engine::SharedJob> jobs) {
  sim::FiberGroup fibers(process_);
  for (const engine::SharedJob& job : jobs) {
    ++submissions_.begun;
    fibers.spawn(engine::job_scope(job->id()), [this, &job] {
      const model::JobEnded::Ending ending = client_.run(job);
      if (ending == model::JobEnded::Ending::succeeded) ++submissions_.succeeded;
      if (ending == model::JobEnded::Ending::in_doubt) in_doubt_.insert(job->id());
    });
  }
  fibers.join();
}

}  // namespace revenant::scenarios
