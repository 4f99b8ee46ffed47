#include "reports/story/focus.h"

#include "model/protocol/cache_facts.h"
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

/// Of a hidden file, a reader needs only what a commit can hang on.
std::optional<VisibleChange> visible_change_of(const sim::StoreChange& change,
                                               const sim::StoreChange* before, bool is_moved_away) {
  const std::string& path = change.path;
  if (path.ends_with('/') || model::is_cache_file(path)) return std::nullopt;
  const bool hidden = path.find("/.") != std::string::npos || path.find("/_") != std::string::npos;
  if (change.kind == sim::StoreChange::Kind::removed) {
    if (hidden)
      return is_moved_away || change.actor == change.owner
                 ? std::nullopt
                 : std::optional(VisibleChange::changes_unseen);
    return is_moved_away && !path.starts_with(model::kWarehouse)
               ? std::nullopt
               : std::optional(VisibleChange::is_lost);
  }
  if (before != nullptr && !before->content.empty() && change.content.empty())
    return VisibleChange::is_emptied;
  if (before != nullptr && before->owner != change.owner) return VisibleChange::replaces;
  if (!hidden) return VisibleChange::appears;
  return change.source.empty() ? std::nullopt : std::optional(VisibleChange::changes_unseen);
}

/// Adds the first units with a file in a table; with `only_unaccepted`, of an attempt that lost.
void add_writers(const sim::History& history, bool only_unaccepted, Focus& focus) {
  const auto changes = visible_changes_in(history);
  std::set<model::AttemptId> accepted;
  for (const sim::Record& record : history.records) {
    if (const auto* fact = acceptance_in(record); fact != nullptr && only_unaccepted)
      accepted.insert(fact->attempt);
  }
  for (const sim::Record& record : history.records) {
    const sim::StoreChange* change = record.change();
    const auto owner = attempt_in(record);
    if (change != nullptr && owner && !accepted.contains(*owner) &&
        changes.contains(record.event) &&
        changes.at(record.event) != VisibleChange::changes_unseen &&
        change->path.starts_with(model::kWarehouse) && focus.units.size() < kMostUnitsTold)
      focus.units.emplace(owner->job, owner->unit);
  }
}

}  // namespace

Focus Focus::of(const properties::Outcome& outcome, const properties::Violation& violation) {
  const sim::History& history = outcome.history;
  Focus focus;
  auto subject = attempt_in(violation.subject);
  for (const properties::Violation& other : outcome.violations)
    subject = subject ? subject : attempt_in(other.subject);
  if (subject) {
    focus.units.emplace(subject->job, subject->unit);
  } else {
    add_writers(history, true, focus);
  }
  if (violation.property == "atomic") add_writers(history, false, focus);
  if (violation.event == sim::EventId{}) return focus;
  focus.ends.push_back(violation.event);
  bool is_decided = false;
  for (const sim::Record& record : history.records) {
    const bool accepts = acceptance_in(record) != nullptr && focus.covers(attempt_in(record));
    const bool ends_job = std::get_if<model::JobEnded>(record.fact<model::Fact>()) != nullptr;
    is_decided = is_decided || accepts;
    const bool was_seen =
        record.event < violation.event &&
        (ends_job || (record.change() != nullptr && focus.covers(attempt_in(record))));
    const bool led_to_it =
        violation.shows_at_end && (ends_job || record.fact<faults::FaultStruck>() != nullptr);
    if (accepts || was_seen || led_to_it || (ends_job && !is_decided))
      focus.ends.push_back(record.event);
  }
  return focus;
}

std::map<sim::EventId, VisibleChange> visible_changes_in(const sim::History& history) {
  using Kind = sim::StoreChange::Kind;
  std::set<std::pair<std::string_view, sim::Stamp>> moved;
  for (const sim::Record& record : history.records) {
    if (record.change() != nullptr) moved.emplace(record.change()->source, record.change()->owner);
  }
  std::map<std::string_view, const sim::StoreChange*> files;
  std::map<sim::EventId, VisibleChange> changes;
  for (const sim::Record& record : history.records) {
    const sim::StoreChange* change = record.change();
    if (change == nullptr || (change->kind != Kind::written && change->kind != Kind::removed))
      continue;
    const sim::StoreChange* before =
        std::exchange(files[change->path], change->kind == Kind::written ? change : nullptr);
    if (const auto told =
            visible_change_of(*change, before, moved.contains({change->path, change->owner})))
      changes[record.event] = *told;
  }
  return changes;
}

}  // namespace revenant::reports
