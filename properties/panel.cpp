#include "properties/panel.h"

#include <algorithm>

#include "properties/commit/judges.h"
#include "properties/rows/judges.h"
#include "properties/schedule/judges.h"
#include "properties/schedule/observer.h"

namespace revenant::properties {
namespace {

template <class JudgeType>
Property property(std::string name, bool by_default = true) {
  return {std::move(name), by_default,
          [](const JobView& view) { return std::make_unique<JudgeType>(view); }};
}

void fold(const std::vector<sim::Record>& records, JobView& view,
          const std::vector<Judge*>& judges) {
  bool state_is_new = false;
  for (auto record = records.begin(); record != records.end(); ++record) {
    for (Judge* judge : judges) judge->move_to(record->event);
    if (const sim::StoreChange* change = record->change()) {
      const bool visible = view.apply(*change);
      state_is_new = state_is_new || visible;
      for (Judge* judge : judges) judge->on_change(*change, visible);
      const auto next = std::next(record);
      if (next != records.end() && next->change() != nullptr && next->cause == record->cause)
        continue;
    } else if (const auto* fact = record->fact<model::Fact>()) {
      view.apply(*fact);
      state_is_new = std::holds_alternative<model::JobEnded>(*fact);
      for (Judge* judge : judges) judge->on_fact(*fact);
    }
    if (!std::exchange(state_is_new, false)) continue;
    for (Judge* judge : judges) judge->on_new_state();
  }
  for (Judge* judge : judges) judge->on_end();
}

}  // namespace

Properties built_in_properties() {
  return {property<NoZombie>("no-zombie"),  property<Complete>("complete"),
          property<Exclusive>("exclusive"), property<Continuity>("continuity"),
          property<Abortable>("abortable"), property<Settles>("settles"),
          property<Durable>("durable"),     property<Rows>("rows"),
          property<Stats>("stats"),         property<Clean>("clean"),
          property<Live>("live"),           property<Schedule>("schedule"),
          property<Atomic>("atomic", false)};
}

std::optional<Answer> judge_run(const Obligation& obligation, const Circumstances& circumstances,
                                const Properties& checked, sim::Outcome& outcome, bool read_table) {
  JobView view(obligation, circumstances);
  Observer observer(view, outcome);
  std::vector<std::unique_ptr<Judge>> judges;
  std::vector<Judge*> readers{&observer};
  for (const Property& each : checked)
    readers.push_back(judges.emplace_back(each.make_judge(view)).get());
  fold(outcome.history.records, view, readers);

  // A run that got stuck already has its violation, checked or not: it was not judged to its end.
  auto& violations = outcome.violations;
  for (std::size_t i = 0; i < checked.size(); ++i) {
    const std::string& name = checked[i].name;
    const bool known = std::any_of(violations.begin(), violations.end(),
                                   [&](const auto& each) { return each.property == name; });
    if (const auto& verdict = judges[i]->verdict(); verdict && !known)
      violations.emplace_back(*verdict).property = name;
  }
  if (!read_table) return std::nullopt;
  return view.read_table();
}

}  // namespace revenant::properties
