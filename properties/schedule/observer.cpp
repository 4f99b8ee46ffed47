#include "properties/schedule/observer.h"

#include <algorithm>

namespace revenant::properties {

void Observer::on_change(const sim::StoreChange& change, bool /*visible*/) {
  using Kind = sim::StoreChange::Kind;
  const auto actor = view.attempt_of(change.actor);
  if (!actor || change.kind == Kind::removed || change.kind == Kind::upload_ended) return;
  if (view.succeeded && !view.is_accepted(*actor)) hit(probes::zombie_wrote_after_commit);
  if (view.aborted) hit(probes::zombie_wrote_after_abort);
}

void Observer::on_fact(const model::Fact& fact) {
  if (const auto* spent = std::get_if<model::CpuSpent>(&fact)) cpu_[spent->attempt] += spent->cpu;
  if (const auto* ended = std::get_if<model::JobEnded>(&fact)) {
    if (++endings_ == 2) hit(probes::two_coordinators_reported);
    const auto& expected = view.obligation.expected_error;
    if (expected && !view.succeeded && ended->error.find(*expected) != std::string::npos)
      hit(probes::expected_error);
  }
  const auto* step = std::get_if<model::AttemptFact>(&fact);
  if (step == nullptr) return;
  const model::AttemptId& attempt = step->attempt;
  if (step->step == model::AttemptStep::assigned && number(attempt.attempt) > 0)
    retried_.insert(attempt.unit);
  if (step->step == model::AttemptStep::finished && !finished_.insert(attempt.unit).second) {
    hit(probes::two_attempts_finished);
  }
}

void Observer::on_end() {
  if (view.succeeded && !retried_.empty()) hit(probes::succeeded_after_retry);
  for (const auto& [attempt, cpu] : cpu_) {
    outcome_.cpu.total += cpu;
    if (view.is_accepted(attempt)) {
      outcome_.cpu.useful.add(cpu);
    } else if (retried_.contains(attempt.unit)) {
      outcome_.cpu.wasted.add(cpu);
    }
  }
}

void Observer::hit(const sim::Probe& probe) {
  auto& hit_so_far = outcome_.probes;
  if (std::find(hit_so_far.begin(), hit_so_far.end(), probe.name()) == hit_so_far.end())
    hit_so_far.push_back(probe.name());
}

}  // namespace revenant::properties
