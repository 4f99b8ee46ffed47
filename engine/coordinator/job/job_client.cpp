#include "engine/coordinator/job/job_client.h"

#include <fmt/core.h>

#include "sim/cluster/fiber_group.h"

namespace revenant::engine {

JobClient::JobClient(sim::Process& process, Launcher launch)
    : process_(process), launch_(std::move(launch)) {
  process.serve<CoordinatorHeartbeat>(
      [this](const CoordinatorHeartbeat& heartbeat) { return standing_of(heartbeat); });
}

model::JobEnded::Ending JobClient::run(const SharedJob& job, const SharedMembers& members) {
  for (std::uint32_t attempt = 0;; ++attempt) {
    const sim::InScope scope(process_, fmt::format("{} / client {}", job_scope(job->id()), attempt),
                             sim::InScope::From::root);
    if (const auto ending = follow(job, model::JobAttempt{attempt}, members)) return *ending;
  }
}

void JobClient::cancel() {
  cancelled_ = true;
  changed_.notify();
}

CoordinatorStatus JobClient::standing_of(const CoordinatorHeartbeat& heartbeat) {
  Succession& succession = successions_.at(heartbeat.job);
  if (heartbeat.attempt != succession.current) return CoordinatorStatus::replaced;
  succession.is_over = succession.is_over || heartbeat.is_last;
  return succession.is_over ? CoordinatorStatus::must_settle : CoordinatorStatus::may_run;
}

PollJob::Reply JobClient::follow(const SharedJob& job, model::JobAttempt attempt,
                                 const SharedMembers& members) {
  successions_[job->id()].current = attempt;
  const sim::HostId coordinator = launch_(job->id(), attempt);
  bool done = false;
  const auto call = [&](const auto& request, sim::Duration held) {
    return call_until_silent(process_, coordinator, request, held, [&] { return done; });
  };
  const auto instance = call(Hello{}, {});
  SharedMembers told = members;
  if (!instance || !call(SubmitJob{*instance, job, attempt, process_.host(), told}, {}))
    return std::nullopt;

  sim::FiberGroup fibers(process_);
  fibers.spawn("cancel", [&] {
    process_.wait(changed_, "its user", [&] { return done || cancelled_; });
    if (!done) std::ignore = call(CancelJob{job->id()}, {});
  });
  fibers.spawn("members", [&] {
    for (;;) {
      process_.wait(changed_, "a node to join or leave", [&] { return done || members != told; });
      if (done) return;
      // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): it changes during the call.
      const SharedMembers news = members;
      if (call(SetMembers{job->id(), news}, {}))
        told = news;
      else
        process_.wait_for(changed_, kReplyTimeout, "its next try", [&] { return done; });
    }
  });
  const sim::InScope scope(process_, "heartbeat");
  sim::Result<PollJob::Reply> status = PollJob::Reply{};
  while (status && !*status)
    status = call(PollJob{job->id()}, process_.knobs().duration(settings::heartbeat));
  done = true;
  changed_.notify();
  fibers.join();
  return status.value_or(std::nullopt);
}

}  // namespace revenant::engine
