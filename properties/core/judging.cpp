#include "properties/core/judging.h"

#include <algorithm>

#include "properties/core/observer.h"

namespace revenant::properties {
namespace {

void fold(const Records& records, JobView& view, const std::vector<Judge*>& judges) {
  bool state_is_new = false;
  const auto show = [&](const sim::StoreChange& change) {
    const bool visible = view.apply(change);
    state_is_new = state_is_new || visible || view.old_files.have_just_changed();
    for (Judge* judge : judges) judge->on_change(change, visible);
  };
  for (auto position = records.begin(); position != records.end(); ++position) {
    const sim::Record* record = *position;
    for (Judge* judge : judges) judge->move_to(record->event);
    if (const sim::StoreChange* change = record->change()) {
      show(*change);
      for (const sim::StoreChange* implied : view.implied()) show(*implied);
      const auto next = std::next(position);
      if (next != records.end() && (*next)->change() != nullptr && (*next)->cause == record->cause)
        continue;
    } else if (const auto* fact = record->fact<model::Fact>()) {
      state_is_new = view.apply(*fact);
      for (Judge* judge : judges) judge->on_fact(*fact);
    }
    if (!std::exchange(state_is_new, false)) continue;
    for (Judge* judge : judges) judge->on_new_state();
  }
  for (Judge* judge : judges) judge->on_end();
}

Violation& add_violation(const Property& property, Violation violation, Outcome& outcome) {
  violation.property = property.name;
  violation.promise = property.promise;
  return outcome.violations.emplace_back(std::move(violation));
}

void judge_write(JobView& view, const Records& records, const Properties& checked,
                 Outcome& outcome) {
  Observer observer(view, outcome);
  std::vector<Judge*> readers;
  if (!view.write.is_temporary()) readers.push_back(&observer);
  std::vector<std::pair<const Property*, std::unique_ptr<Judge>>> judges;
  for (const Property& each : checked) {
    if (each.make_judge && (each.of_temporary_tables || !view.write.is_temporary()))
      readers.push_back(judges.emplace_back(&each, each.make_judge(view)).second.get());
  }
  fold(records, view, readers);

  // A run that got stuck already has its violation, checked or not: it was not judged to its end.
  for (const auto& [property, judge] : judges) {
    for (const std::string_view probe : judge->probes_hit()) {
      if (std::ranges::count(outcome.probes, probe) == 0) outcome.probes.push_back(probe);
    }
    if (judge->was_tested()) outcome.tested.emplace(property->name);
    const bool known =
        std::ranges::count(outcome.violations, property->name, &Violation::property) > 0;
    if (known || !judge->verdict()) continue;
    Violation& violation = add_violation(*property, *judge->verdict(), outcome);
    violation.is_permanent = judge->is_still_broken();
    violation.is_silent = view.succeeded && !view.aborted && !view.in_doubt;
    if (number(view.obligation.job) > 1)
      violation.message.insert(0, "in job " + std::to_string(number(view.obligation.job)) + ", ");
  }
}

}  // namespace

void judge_run(const RunView& run, const Properties& checked, Outcome& outcome) {
  for (const Property& each : checked) {
    if (!each.judge_run) continue;
    auto [was_tested, violation] = each.judge_run(run);
    if (was_tested) outcome.tested.insert(each.name);
    if (violation) add_violation(each, std::move(*violation), outcome);
  }
}

void judge_job(const Obligation& obligation, const Records& records, const RunContext& run_context,
               const Properties& checked, SnapshotLogs& logs, Outcome& outcome) {
  // A temporary table's breach comes before, and explains, what it does to the job's own table.
  for (auto write = obligation.writes.rbegin(); write != obligation.writes.rend(); ++write) {
    if (write->is_shuffle) continue;
    const std::string& directory = write->table.directory;
    JobView view(obligation, *write, run_context,
                 run_context.reader == model::ReaderRule::snapshot
                     ? &logs.try_emplace(directory, records, run_context, directory).first->second
                     : nullptr);
    judge_write(view, records, checked, outcome);
  }
}

}  // namespace revenant::properties
