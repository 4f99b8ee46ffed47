#include "properties/history/anomalies.h"

#include <algorithm>

#include <fmt/core.h>

namespace revenant::properties {
namespace {

void audit_changes(const Timeline& timeline, std::vector<Anomaly>& found) {
  const TableHistory& history = timeline.history();
  const auto& steps = timeline.steps();
  Ledger ledger(timeline, history.isolation);
  const auto collect = [&](sim::EventId event) {
    for (const OperationId each : ledger.collect(event))
      found.push_back({kCommitsOnce,
                       fmt::format("{} was reported as committed, and had not taken effect",
                                   history[each].name),
                       history[each].answered, each, !timeline.debut_of(each)});
  };
  for (std::size_t i = 1; i < steps.size(); ++i) {
    collect(steps[i].opens);
    if (steps[i].strays > steps[i - 1].strays)
      found.push_back({kNoZombie,
                       fmt::format("nobody wrote {} of the rows that readers saw", steps[i].strays),
                       steps[i].closes, steps[i].state->by, steps.back().strays > 0});
    if (ledger.book(i)) continue;
    std::ranges::move(diagnose(timeline, ledger, i), std::back_inserter(found));
    ledger.write_off(i);
  }
  collect(timeline.dark_from() == sim::EventId{} ? sim::EventId{UINT64_MAX} : timeline.dark_from());
}

void audit_outages(const Timeline& timeline, std::vector<Anomaly>& found) {
  const TableHistory& history = timeline.history();
  for (const TableState* state : timeline.outages()) {
    if (state->by && history[*state->by].is_overdue) continue;
    found.push_back(
        {kDurable,
         fmt::format("{}the table cannot be read: {}",
                     state->by ? "after a change by " + history[*state->by].name + ", " : "",
                     state->reading.error),
         state->event, state->by,
         timeline.dark_from() != sim::EventId{} && state->event >= timeline.dark_from()});
  }
}

/// What is wrong with what a reader beside the writers got, or nothing.
std::string objection_to_read(const Timeline& timeline, const TableOperation& read) {
  const Reading& reading = *read.found;
  // It is told of already if the table itself could not be read.
  const auto steps = timeline.steps_during(read);
  if (reading.kind == Reading::Kind::waits ||
      std::ranges::any_of(steps.subspan(1), &Timeline::Step::follows_error) ||
      (timeline.dark_from() != sim::EventId{} && timeline.dark_from() < read.answered))
    return "";
  if (reading.kind == Reading::Kind::error)
    return steps.front().state == nullptr
               ? ""
               : fmt::format("{} met no fault, and failed: {}", read.name, reading.error);
  const RowIndex::Found got = timeline.index().find(reading.rows);
  if (std::ranges::any_of(steps, [&](const Timeline::Step& step) {
        return step.rows == got.rows && step.strays == got.strays;
      }))
    return "";
  return fmt::format("{} got {}, which the table never was while it ran", read.name,
                     timeline.index().text(reading));
}

}  // namespace

std::vector<Anomaly> find_anomalies(const Timeline& timeline) {
  std::vector<Anomaly> found;
  audit_changes(timeline, found);
  audit_outages(timeline, found);
  const auto& operations = timeline.history().operations;
  for (std::size_t i = 0; i < operations.size(); ++i) {
    if (!operations[i].found) continue;
    if (std::string objection = objection_to_read(timeline, operations[i]); !objection.empty())
      found.push_back(
          {kDurable, std::move(objection), operations[i].answered, OperationId{i}, false});
  }
  audit_commits(timeline, found);
  std::ranges::stable_sort(found, {}, &Anomaly::event);
  return found;
}

}  // namespace revenant::properties
