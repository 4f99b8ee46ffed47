#include "faults/workload/trial.h"

#include <utility>

#include <fmt/core.h>

#include "faults/inject/swarm_config.h"
#include "model/protocol/ids.h"
#include "sim/kernel/wait_report.h"

namespace revenant::faults {

using Stop = sim::Scheduler::Stop;

Trial::Trial(const Case& chosen, sim::Recording recording, Deadlines deadlines,
             const std::function<std::unique_ptr<FaultGenerator>(sim::World&)>& make_generator)
    : case_(chosen),
      deadlines_(std::move(deadlines)),
      world_(chosen.seed, chosen.knobs, recording),
      fault_generator_(chosen.plan ? nullptr : make_generator(world_)),
      executor_(world_, chosen.plan.value_or(Plan{}), fault_generator_.get()) {}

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
  run_until(case_.calm + begun);
  executor_.calm();
  await_program("the job");
  has_played_ = true;
  if (!stuck_) spans_.main = world_.scheduler().now().time_since_epoch() - begun;
}

void Trial::reset_deadline() {
  waits_since_ = world_.scheduler().now();
  events_before_wait_ = world_.recorder().history().event_count;
  show_progress();
}

void Trial::drain() {
  reset_deadline();
  if (!stuck_ && run_to_deadline() == Stop::deadline) give_up("the work left over from the job");
}

void Trial::epilogue(sim::Host& host, std::string_view label, Program program) {
  if (stuck_) return;
  start(host, label, std::move(program));
  await_program(label);
  drain();
}

properties::Outcome Trial::conclude() {
  properties::Outcome outcome;
  outcome.history = world_.conclude();
  outcome.simulated_time = world_.scheduler().now().time_since_epoch();
  for (const sim::ProbeHit& hit : outcome.history.probe_hits)
    outcome.probes.push_back(hit.probe->name());
  outcome.played_for = spans_.main;
  if (stuck_)
    outcome.violations.push_back({.property = std::string(properties::kLive),
                                  .message = *stuck_,
                                  .promise = std::string(properties::kLivePromise)});
  return outcome;
}

properties::Outcome Trial::conduct(const std::function<void()>& phases) {
  std::exception_ptr escaped;
  try {
    phases();
  } catch (...) {
    escaped = std::current_exception();
  }
  properties::Outcome outcome = conclude();
  if (escaped) std::rethrow_exception(escaped);
  return outcome;
}

bool Trial::was_attacked(FaultKind kind) const {
  const std::vector<std::size_t> missed = executor_.unreached();
  for (std::size_t i = 0; i < executor_.plan().size(); ++i) {
    if (executor_.plan()[i].kind == kind && !std::ranges::binary_search(missed, i)) return true;
  }
  return false;
}

bool Trial::has_met_timed_fault() const {
  return std::ranges::any_of(executor_.plan(), [this](const Fault& fault) {
    return fault.until.after && was_attacked(fault.kind);
  });
}

bool Trial::has_lost_host() const {
  return std::ranges::any_of(executor_.plan(), [this](const Fault& fault) {
    const FaultKind kind = fault.kind;
    return (can_lose_host(kind) || (changes_members(kind) && kind != FaultKind::node_join)) &&
           was_attacked(kind);
  });
}

void Trial::start(sim::Host& host, std::string_view label, Program program) {
  program_running_ = true;
  reset_deadline();
  world_.scheduler().spawn(host.domain(), {.scope = &world_.scopes().at(std::string(label))},
                           [this, &host, program = std::move(program)] {
                             program(host.process());
                             program_running_ = false;
                             world_.scheduler().stop();
                           });
}

// Simulated time is bounded, so a run in which it passes is not hung.
Stop Trial::run_until(sim::Instant deadline) {
  sim::Scheduler& scheduler = world_.scheduler();
  for (;; show_progress()) {
    const sim::Duration stride =
        std::max<sim::Duration>(std::chrono::seconds(1), scheduler.now().time_since_epoch() / 8);
    const sim::Instant next = std::min(deadline, scheduler.now() + stride);
    try {
      if (const Stop stop = scheduler.run_until(next); stop != Stop::deadline || next == deadline)
        return stop;
    } catch (const model::TooManyAttempts& endless) {
      stuck_ = endless.what();
      return Stop::requested;
    }
  }
}

Stop Trial::run_to_deadline() {
  sim::Scheduler& scheduler = world_.scheduler();
  const sim::Instant begun = scheduler.now();
  for (waits_since_ = begun;;) {
    const sim::Instant since = waits_since_;
    const sim::Instant deadline = since + 10 * deadlines_.longest_timeout;
    Stop stop = run_until(deadline);
    if (stop == Stop::deadline && waits_since_ == since) stop = run_overtime(deadline);
    if (stop != Stop::deadline && has_played_)
      spans_.longest_other = std::max(spans_.longest_other, scheduler.now() - begun);
    if (stop != Stop::deadline || waits_since_ == since) return stop;
  }
}

// Code that sleeps for days makes few events, and code that polls in vain makes many.
Stop Trial::run_overtime(sim::Instant deadline) {
  constexpr std::uint64_t kMostEvents = 50'000;
  if (deadlines_.fault_free_spans) {
    const auto [main, other] = deadlines_.fault_free_spans();
    return run_until(deadline + 10 * (has_played_ ? std::max(main, other) : main));
  }
  Stop stop = Stop::deadline;
  while (stop == Stop::deadline && deadline.time_since_epoch() < sim::kLongestDuration &&
         world_.recorder().history().event_count - events_before_wait_ < kMostEvents) {
    deadline += deadline.time_since_epoch() / 4;
    stop = run_until(deadline);
  }
  return stop;
}

void Trial::await_program(std::string_view what) {
  if (program_running_ && !stuck_) run_to_deadline();
  if (program_running_ && !stuck_) give_up(what);
}

void Trial::give_up(std::string_view what) {
  stuck_ = fmt::format("{} had not ended at {:.3f}s, although faults had stopped\n{}", what,
                       sim::in_seconds(world_.scheduler().now().time_since_epoch()),
                       sim::describe_waits(world_.scheduler()));
}

}  // namespace revenant::faults
