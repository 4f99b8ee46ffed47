#include "engine/coordinator/job_client.h"

#include <fmt/core.h>

#include "sim/cluster/fiber_group.h"

namespace revenant::engine {

model::JobEnded::Ending JobClient::run(SharedJob job) {
  job_ = std::move(job);
  for (std::uint32_t attempt = 0;; ++attempt) {
    const sim::InScope scope(process_,
                             fmt::format("{} / client {}", job_scope(job_->id()), attempt),
                             sim::InScope::From::root);
    const sim::HostId coordinator = launch_(job_->id(), model::JobAttempt{attempt});
    if (const auto ending = follow(coordinator, model::JobAttempt{attempt})) return *ending;
  }
}

void JobClient::cancel() {
  cancelled_ = true;
  changed_.notify();
}

PollJob::Reply JobClient::follow(sim::HostId coordinator, model::JobAttempt attempt) {
  bool done = false;
  const auto call = [&](const auto& request, sim::Duration held) {
    return call_until_silent(process_, coordinator, request, held, [&] { return done; });
  };
  const auto instance = call(Hello{}, {});
  if (!instance || !call(SubmitJob{*instance, job_, attempt}, {})) return std::nullopt;

  sim::FiberGroup fibers(process_);
  fibers.spawn("cancel", [&] {
    process_.wait(changed_, "its user", [&] { return done || cancelled_; });
    if (!done) std::ignore = call(CancelJob{job_->id()}, {});
  });
  const sim::InScope scope(process_, "heartbeat");
  sim::Result<PollJob::Reply> status = PollJob::Reply{};
  while (status && !*status)
    status = call(PollJob{job_->id()}, process_.knobs().duration(settings::heartbeat));
  done = true;
  changed_.notify();
  fibers.join();
  return status.value_or(std::nullopt);
}

}  // namespace revenant::engine
