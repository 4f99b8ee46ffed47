#include "properties/core/observer.h"

#include <algorithm>

#include "model/data/sql_text.h"
#include "model/data/value_text.h"
#include "model/sql/expression.h"
#include "sim/kernel/result.h"

namespace revenant::properties {

namespace {

/// An error without the values, paths and numbers that differ from run to run.
std::string gist_of(std::string_view error) {
  if (const auto limit = describe(sim::Error::key_too_long); error.ends_with(limit))
    return std::string(limit);
  if (model::is_cast_error(error)) return "a cast from text failed";
  if (error.starts_with("the manifest ") || error.starts_with("the partition "))
    return std::string(error.substr(0, error.rfind(": ")));
  std::string gist;
  for (const char letter :
       model::is_evaluation_error(error) ? error : error.substr(0, error.find_first_of("(:/"))) {
    const bool is_digit = letter >= '0' && letter <= '9';
    if (!is_digit || !gist.ends_with('N')) gist += is_digit ? 'N' : letter;
  }
  return std::string(model::trimmed(gist));
}

}  // namespace

void Observer::on_change(const sim::StoreChange& change, bool /*visible*/) {
  using Kind = sim::StoreChange::Kind;
  const auto actor = view.attempt_of(change.actor);
  if (!actor || change.kind == Kind::removed || change.kind == Kind::upload_ended) return;
  if (view.succeeded && !view.is_accepted(*actor)) hit(probes::zombie_wrote_after_commit);
  if (view.aborted) hit(probes::zombie_wrote_after_abort);
  const Write* temporary = temporary_write_of(actor->unit);
  if (temporary != nullptr && committed_.contains(temporary->section) && !view.is_accepted(*actor))
    hit(probes::zombie_wrote_to_temporary);
}

void Observer::on_fact(const model::Fact& fact) {
  if (const auto* spent = std::get_if<model::CpuSpent>(&fact)) cpu_[spent->attempt] += spent->cpu;
  if (const auto* ended = std::get_if<model::JobEnded>(&fact)) {
    if (++endings_ == 2) hit(probes::two_coordinators_reported);
    if (endings_ == 1 && ended->ending != model::JobEnded::Ending::succeeded)
      end_.failure = outcome_.failures.emplace_back(gist_of(ended->error));
    const auto& expected = view.obligation.expected_error;
    if (expected && !view.succeeded && ended->error.find(*expected) != std::string::npos) {
      hit(probes::expected_error);
      end_.failed_as_expected = true;
    }
  }
  if (const auto* peak = std::get_if<model::MemoryPeak>(&fact))
    outcome_.peak_memory = std::max(outcome_.peak_memory, peak->bytes);
  if (const auto* section = std::get_if<model::SectionFact>(&fact);
      section != nullptr && section->step == model::SectionFact::Step::committed)
    committed_.insert(section->section);
  if (const auto* step = std::get_if<model::AttemptFact>(&fact)) on_step(*step);
}

void Observer::on_step(const model::AttemptFact& step) {
  const model::AttemptId& attempt = step.attempt;
  if (step.step == model::AttemptStep::assigned && number(attempt.attempt) > 0) {
    retried_.insert(attempt.unit);
    if (temporary_write_of(attempt.unit) != nullptr) hit(probes::temporary_write_retried);
    if (!committed_.empty()) hit(probes::retried_after_section);
  }
  if (step.step == model::AttemptStep::completed && !view.commits(attempt.unit))
    streamed_[attempt.unit] = attempt;
  if (step.step == model::AttemptStep::finished && !finished_.insert(attempt.unit).second)
    hit(probes::two_attempts_finished);
}

const Write* Observer::temporary_write_of(model::Unit unit) const {
  for (const Write& write : view.obligation.writes) {
    if (write.is_temporary() && write.units.contains(unit)) return &write;
  }
  return nullptr;
}

void Observer::on_end() {
  end_.succeeded = view.succeeded;
  end_.files = view.files_committed();
  end_.rows = view.succeeded && view.obligation.answer ? view.obligation.answer->rows : 0;
  outcome_.job_ends.push_back(end_);
  if (view.succeeded && !retried_.empty()) hit(probes::succeeded_after_retry);
  for (const auto& [attempt, cpu] : cpu_) {
    outcome_.cpu.total += cpu;
    const auto streamed = streamed_.find(attempt.unit);
    if (view.is_accepted(attempt) || (streamed != streamed_.end() && streamed->second == attempt)) {
      outcome_.cpu.useful.add(cpu);
    } else if (retried_.contains(attempt.unit)) {
      outcome_.cpu.wasted.add(cpu);
    }
  }
}

void Observer::hit(const sim::Probe& probe) {
  auto& hit_so_far = outcome_.probes;
  if (std::ranges::find(hit_so_far, probe.name()) == hit_so_far.end())
    hit_so_far.push_back(probe.name());
}

}  // namespace revenant::properties
