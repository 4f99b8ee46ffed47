#include <algorithm>

#include "properties/history/judges.h"
#include "scenarios/programs/actor/program_run.h"
#include "scenarios/programs/states/table_states.h"

namespace revenant::scenarios {
namespace {

bool changes_a_file(const sim::Record& record, sim::HostId store) {
  using Kind = sim::StoreChange::Kind;
  const sim::StoreChange* change = record.change();
  return change != nullptr &&
         (change->store == store || change->store == ProgramRun::current().session.catalog) &&
         (change->kind == Kind::written || change->kind == Kind::removed);
}

/// A jump shows in the first record after it. It matters to a reader that goes by the date.
std::vector<const sim::Record*> changes_and_jumps(const sim::History& history, sim::HostId store) {
  const Calendar& calendar = ProgramRun::current().calendar;
  std::vector<const sim::Record*> records;
  sim::Duration skipped{};
  for (const sim::Record& record : history.records) {
    const sim::Duration before = std::exchange(skipped, calendar.skipped_by(record.time));
    if (changes_a_file(record, store) || skipped != before) records.push_back(&record);
  }
  return records;
}

std::optional<properties::OperationId> operation_behind(const sim::StoreChange& change,
                                                        const properties::TableHistory& history) {
  if (history.is_new) return properties::OperationId{0};
  const std::uint64_t number = raw(change.actor);
  if (number == 0 || number > history.operations.size()) return std::nullopt;
  return properties::OperationId{number - 1};
}

}  // namespace

bool reads_states(const faults::Trial& trial, const properties::Properties& checked,
                  const properties::Outcome& outcome) {
  const std::vector<std::string> names = names_of(properties::table_properties());
  return trial.is_judged() && outcome.history.state_out_of_reach.empty() &&
         std::ranges::find_first_of(checked, names, {}, &properties::Property::name) !=
             checked.end();
}

// Another service cannot be frozen, so with one only the last state is known.
void read_states(const ProgramTable& table, sim::EventId from, properties::TableHistory& history,
                 properties::Outcome& outcome) {
  const bool can_freeze = !ProgramRun::current().program.wants_host_network;
  FrozenStore store(table);
  FrozenRead last{{properties::Reading::Kind::waits}, {table.directory}, true};
  const auto take = [&](FrozenRead read) {
    last = std::move(read);
    outcome.history.unimplemented.merge(last.unimplemented);
    outcome.history.caveats.merge(last.caveats);
    return last.reading;
  };
  const auto add_state = [&](sim::EventId event, std::optional<properties::OperationId> by) {
    history.states.push_back(
        {event, can_freeze ? take(read_or_recall(store, last.footprint)) : last.reading, by});
  };

  const std::vector<const sim::Record*> changes =
      changes_and_jumps(outcome.history, table.store.host);
  auto next = changes.begin();
  for (; next != changes.end() && (*next)->event <= from; ++next)
    store.apply(*(*next)->change(), (*next)->time);
  add_state(from, std::nullopt);
  for (bool matters = false; next != changes.end();) {
    const sim::Record& record = **next++;
    if (record.change() == nullptr) {
      store.move_to(record.time);
      if (can_freeze) add_state(record.event, std::nullopt);
      continue;
    }
    store.apply(*record.change(), record.time);
    matters = matters || lies_within(record.change()->path, last.footprint);
    const bool ends_call =
        next == changes.end() || (*next)->change() == nullptr || (*next)->cause != record.cause;
    if (ends_call && can_freeze && std::exchange(matters, false))
      add_state(record.event, operation_behind(*record.change(), history));
  }
  // A lock that is still held may be that of a writer that never ended.
  if (!last.is_provisional || !outcome.violations.empty()) return;
  store.move_to(sim::Instant{outcome.simulated_time});
  if (!can_freeze) history.states.push_back({sim::EventId{outcome.history.event_count}});
  history.states.back().reading = take(store.read(FrozenStore::Patience::much));
}

}  // namespace revenant::scenarios
