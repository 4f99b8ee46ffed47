#include "properties/history/judges.h"

#include <algorithm>

namespace revenant::properties {
namespace {

bool overlap(const TableOperation& first, const TableOperation& second) {
  return &first < &second && first.kind != TableOperation::Kind::read &&
         second.kind != TableOperation::Kind::read &&
         (first.answered == sim::EventId{} || second.begun < first.answered) &&
         (second.answered == sim::EventId{} || first.begun < second.answered) &&
         (first.changes_rows() || second.changes_rows());
}

}  // namespace

Property of_tables(std::string_view name, std::string promise, std::string untested_if) {
  return {.name = std::string(name),
          .promise = std::move(promise),
          .untested_if = std::move(untested_if),
          .judge_run = [name](const RunView& run) {
            const auto found = run.tables->find(name);
            return found == run.tables->end() ? Judgement{} : found->second;
          }};
}

Properties table_properties() {
  return {
      of_tables(kNoZombie,
                "no state shows the effect of an operation that was reported as failed, or of none",
                "every operation was reported as committed"),
      of_tables(kCommitsOnce,
                "an operation takes effect at most once, and exactly once before it is reported as "
                "committed",
                "no operation committed"),
      of_tables(kAtomic, "each change of state is the whole effect of its operations",
                "no operation changed more than one row"),
      of_tables(kIsolation, "each effect is right for the isolation that the program promises",
                "no two operations ran side by side"),
      of_tables(kDurable,
                "every state can be read, maintenance changes no rows, and a reader gets a state "
                "from its own time",
                "no operation took effect")};
}

void judge_table(const Timeline& timeline, std::span<const Anomaly> anomalies,
                 Judgements& judgements) {
  const TableHistory& history = timeline.history();
  const auto note = [&](std::string_view property, bool was_tested) {
    judgements[property].was_tested |= was_tested;
  };
  bool is_silent = true;
  for (const TableOperation& each : history.operations) {
    for (const TableOperation& other : history.operations) note(kIsolation, overlap(each, other));
    if (!each.changes_rows() || each.is_initial) continue;
    is_silent = is_silent && each.claim == TableOperation::Claim::committed;
    note(kNoZombie, each.claim != TableOperation::Claim::committed);
    note(kCommitsOnce, each.claim == TableOperation::Claim::committed);
  }
  const auto& steps = timeline.steps();
  for (std::size_t i = 1; i < steps.size(); ++i) {
    if (steps[i].state == &history.states.front()) continue;
    const std::size_t changed = minus(steps[i].rows, steps[i - 1].rows).size() +
                                minus(steps[i - 1].rows, steps[i].rows).size();
    note(kAtomic, changed > 1);
    note(kDurable, changed > 0);
  }
  for (const Anomaly& anomaly : anomalies) {
    Judgement& judgement = judgements[anomaly.property];
    judgement.was_tested = true;
    if (judgement.violation) continue;
    judgement.violation = Violation{.property = {},
                                    .message = anomaly.message,
                                    .event = anomaly.event,
                                    .is_permanent = anomaly.is_permanent,
                                    .is_silent = is_silent};
  }
}

}  // namespace revenant::properties
