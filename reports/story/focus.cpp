#include "reports/story/focus.h"

#include "model/protocol/facts.h"
#include "model/table/layout.h"
#include "reports/story/narration.h"

namespace revenant::reports {
namespace {

constexpr std::size_t kMostUnitsTold = 2;

const model::AttemptFact* acceptance_in(const sim::Record& record) {
  const auto* fact = std::get_if<model::AttemptFact>(record.fact<model::Fact>());
  return fact != nullptr && fact->step == model::AttemptStep::accepted ? fact : nullptr;
}

void add_suspects(const sim::History& history, Focus& focus) {
  std::set<model::AttemptId> accepted;
  for (const sim::Record& record : history.records) {
    if (const auto* fact = acceptance_in(record)) accepted.insert(fact->attempt);
  }
  for (const sim::Record& record : history.records) {
    const sim::StoreChange* change = record.change();
    const auto owner = attempt_in(record);
    if (change != nullptr && owner && !accepted.contains(*owner) && is_news(*change) &&
        change->path.starts_with(model::kWarehouse) && focus.units.size() < kMostUnitsTold)
      focus.units.emplace(owner->job, owner->unit);
  }
}

}  // namespace

Focus Focus::of(const sim::History& history, const sim::Violation& violation) {
  Focus focus;
  if (const auto subject = attempt_in(violation.subject)) {
    focus.units.emplace(subject->job, subject->unit);
  } else {
    add_suspects(history, focus);
  }
  if (violation.event == sim::EventId{}) return focus;
  focus.ends.push_back(violation.event);
  bool is_decided = false;
  for (const sim::Record& record : history.records) {
    const bool accepts = acceptance_in(record) != nullptr && focus.covers(attempt_in(record));
    const bool ends_job = std::get_if<model::JobEnded>(record.fact<model::Fact>()) != nullptr;
    is_decided = is_decided || accepts;
    if (accepts || (ends_job && !is_decided)) focus.ends.push_back(record.event);
  }
  return focus;
}

bool is_news(const sim::StoreChange& change) {
  const bool hidden =
      change.path.find("/.") != std::string::npos || change.path.find("/_") != std::string::npos;
  const bool in_a_table = change.path.starts_with(model::kWarehouse);
  return !hidden && (change.kind == sim::StoreChange::Kind::written ||
                     (change.kind == sim::StoreChange::Kind::removed && in_a_table));
}

}  // namespace revenant::reports
