// What the format's own list of commits says, and what is left of appends at the end.

#include <algorithm>

#include <fmt/core.h>

#include "properties/history/anomalies.h"

namespace revenant::properties {
namespace {

using Claim = TableOperation::Claim;

std::string claim_text(const TableOperation& write) {
  if (write.claim == Claim::unknown) return fmt::format("the outcome of {} is unknown", write.name);
  return fmt::format("{} was reported as {}", write.name, kClaimNames.at(sim::raw(write.claim)));
}

void audit_lists(const Timeline& timeline, std::vector<Anomaly>& found) {
  const auto& operations = timeline.history().operations;
  std::set<std::string> told;
  for (const Timeline::Step& step : timeline.steps()) {
    if (step.state == nullptr || !step.state->reading.history) continue;
    const std::vector<std::string>& commits = *step.state->reading.history;
    for (const std::string& name : commits) {
      const auto named = std::ranges::find(operations, name, &TableOperation::name);
      const auto times = std::ranges::count(commits, name);
      const bool is_known = named != operations.end();
      if ((is_known && (!named->changes_rows() || (named->claim != Claim::failed && times == 1))) ||
          !told.insert(name).second)
        continue;
      Anomaly& anomaly = found.emplace_back(Anomaly{
          kNoZombie, fmt::format("the table's history has \"{:.80}\", which is no operation", name),
          step.closes});
      if (!is_known) continue;
      anomaly.culprit = OperationId{static_cast<std::size_t>(named - operations.begin())};
      anomaly.message = claim_text(*named) + ", and the table's history has it";
      if (named->claim == Claim::failed) continue;
      anomaly.property = kCommitsOnce;
      anomaly.message += fmt::format(" {} times", times);
    }
  }
}

/// What is wrong with the share of an append in the last state, or nothing.
std::string objection_to(OperationId id, const Timeline& timeline) {
  const TableOperation& write = timeline.history()[id];
  const Timeline::Step& last = timeline.steps().back();
  const auto& commits = last.state->reading.history;
  const std::size_t all = write.rows.size();
  const std::size_t there = all - minus(timeline.index().rows_of(id), last.rows).size();
  // A format may trim its list.
  const bool is_listed =
      std::ranges::any_of(timeline.history().states, [&](const TableState& each) {
        return each.reading.history && std::ranges::count(*each.reading.history, write.name) > 0;
      });
  const bool is_owed = write.claim == Claim::committed ||
                       (write.claim == Claim::unknown && (there > 0 || is_listed));
  if (there != (is_owed ? all : 0))
    return fmt::format("the table has {} of its {} rows at the end", there, all);
  if (!is_owed) return is_listed ? "the table's history has had it" : "";
  // A format need not record a write without rows.
  return commits && !is_listed && all > 0 ? "the table's history lacks it" : "";
}

/// Where nothing may take rows away, to take effect once is also to be there at the end.
void audit_last_state(const Timeline& timeline, std::vector<Anomaly>& found) {
  const TableHistory& history = timeline.history();
  const auto add = [&](std::string message, std::optional<OperationId> culprit) {
    const bool is_told = std::ranges::any_of(found, [&](const Anomaly& each) {
      return each.property == kCommitsOnce && each.culprit == culprit;
    });
    if (!is_told)
      found.push_back({kCommitsOnce, std::move(message), history.states.back().event, culprit});
  };
  if (timeline.dark_from() != sim::EventId{}) {
    if (std::ranges::any_of(found, [&](const Anomaly& each) {
          return each.property == kDurable && each.event >= timeline.dark_from();
        }))
      add("the table cannot be read at the end: " + history.states.back().reading.error, {});
    return;
  }
  const Timeline::Step& last = timeline.steps().back();
  if (last.state == nullptr) return;
  for (std::size_t i = 0; i < history.operations.size(); ++i) {
    if (!history.operations[i].changes_rows()) continue;
    if (const std::string objection = objection_to(OperationId{i}, timeline); !objection.empty())
      add(claim_text(history.operations[i]) + ", and " + objection, OperationId{i});
  }
  if (last.strays > 0)
    add(fmt::format("nobody wrote {} of the table's rows at the end", last.strays), {});
}

}  // namespace

void audit_commits(const Timeline& timeline, std::vector<Anomaly>& found) {
  audit_lists(timeline, found);
  if (std::ranges::all_of(timeline.history().operations, [](const TableOperation& each) {
        return each.kind == TableOperation::Kind::append || each.kind == TableOperation::Kind::read;
      }))
    audit_last_state(timeline, found);
}

}  // namespace revenant::properties
