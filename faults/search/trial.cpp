#include "faults/search/trial.h"

#include <utility>

#include <fmt/core.h>

#include "sim/kernel/wait_report.h"

namespace revenant::faults {

using Stop = sim::Scheduler::Stop;

Trial::Trial(const Case& chosen, sim::Recording recording, Patience patience,
             const std::function<std::unique_ptr<Improviser>(sim::World&)>& improvise)
    : case_(chosen),
      patience_(std::move(patience)),
      world_(chosen.seed, chosen.knobs, recording),
      improviser_(chosen.plan ? nullptr : improvise(world_)),
      executor_(world_, chosen.plan.value_or(Plan{}), improviser_.get()) {}

void Trial::prologue(sim::Host& host, std::string_view label, Program program) {
  world_.network().set_interceptor(nullptr);
  start(host, label, std::move(program));
  await_program(label);
  world_.network().set_interceptor(&executor_);
}

void Trial::play(sim::Host& host, Program main) {
  if (stuck_) return;
  const sim::Duration begun = world_.scheduler().now().time_since_epoch();
  executor_.spare(host);
  start(host, "", std::move(main));
  world_.scheduler().run_until(case_.calm + begun);
  executor_.calm();
  await_program("the job");
  if (!stuck_) played_for_ = world_.scheduler().now().time_since_epoch() - begun;
}

void Trial::drain() {
  if (!stuck_ && run_patiently() == Stop::deadline) give_up("the work left over from the job");
}

void Trial::epilogue(sim::Host& host, std::string_view label, Program program) {
  if (stuck_) return;
  start(host, label, std::move(program));
  await_program(label);
  drain();
}

sim::Outcome Trial::conclude() {
  sim::Outcome outcome = world_.conclude();
  outcome.played_for = played_for_.value_or(sim::Duration{});
  if (stuck_) outcome.violations.push_back({std::string(kLiveProperty), *stuck_});
  return outcome;
}

sim::Outcome Trial::conduct(const std::function<void()>& phases) {
  std::exception_ptr escaped;
  try {
    phases();
  } catch (...) {
    escaped = std::current_exception();
  }
  sim::Outcome outcome = conclude();
  if (escaped) std::rethrow_exception(escaped);
  return outcome;
}

void Trial::start(sim::Host& host, std::string_view label, Program program) {
  program_running_ = true;
  world_.scheduler().spawn(host.domain(), {.scope = &world_.scopes().at(std::string(label))},
                           [this, &host, program = std::move(program)] {
                             program(host.process());
                             program_running_ = false;
                             world_.scheduler().stop();
                           });
}

Stop Trial::run_patiently() {
  sim::Scheduler& scheduler = world_.scheduler();
  for (renew_patience();;) {
    const sim::Instant since = waits_since_;
    const sim::Instant deadline = since + 10 * patience_.longest_timeout;
    Stop stop = scheduler.run_until(deadline);
    if (stop == Stop::deadline && waits_since_ == since)
      stop = scheduler.run_until(deadline + 10 * patience_.fault_free_duration());
    if (stop != Stop::deadline || waits_since_ == since) return stop;
  }
}

void Trial::await_program(std::string_view what) {
  if (program_running_) run_patiently();
  if (program_running_) give_up(what);
}

void Trial::give_up(std::string_view what) {
  stuck_ = fmt::format("{} had not ended at {:.3f}s, although faults had stopped\n{}", what,
                       sim::in_seconds(world_.scheduler().now().time_since_epoch()),
                       sim::describe_waits(world_.scheduler()));
}

}  // namespace revenant::faults
