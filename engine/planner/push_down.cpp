#include "engine/planner/push_down.h"

#include <algorithm>

namespace revenant::engine {
namespace {

using Conditions = std::vector<model::Expression>;

model::PlanNode push_into(model::PlanNode node, Conditions conditions);

/// Removes and returns the conditions that read only the columns from `first` up to `end`.
Conditions take_reading(Conditions& conditions, std::size_t first, std::size_t end) {
  const auto taken = std::stable_partition(
      conditions.begin(), conditions.end(),
      [&](const model::Expression& each) { return !each.reads_only(first, end); });
  Conditions result(std::make_move_iterator(taken), std::make_move_iterator(conditions.end()));
  conditions.erase(taken, conditions.end());
  for (model::Expression& each : result)
    each.renumber_columns([&](std::size_t column) { return column - first; });
  return result;
}

/// Removes from `conditions` those that can go to each input of `node`.
std::vector<Conditions> take_for_inputs(const model::PlanNode& node, Conditions& conditions) {
  std::vector<Conditions> taken(node.inputs.size());
  if (const auto* join = std::get_if<model::Join>(&node.step)) {
    if (join->residual && join->residual->can_fail()) return taken;
    // A side that an outer join pads with NULLs must be filtered after the padding.
    const std::size_t width = node.inputs.front().schema.size();
    if (!join->keeps_right()) taken.front() = take_reading(conditions, 0, width);
    if (!join->keeps_left()) taken.back() = take_reading(conditions, width, SIZE_MAX);
  } else if (const auto* project = std::get_if<model::Project>(&node.step)) {
    const auto& outputs = project->outputs;
    if (!std::all_of(outputs.begin(), outputs.end(),
                     [](const model::Expression& each) { return each.is_column(); }))
      return taken;
    taken.front() = std::exchange(conditions, {});
    for (model::Expression& each : taken.front())
      each.renumber_columns([&](std::size_t column) { return outputs[column].column; });
  }
  return taken;
}

model::PlanNode push_into(model::PlanNode node, Conditions conditions) {
  if (auto* filter = std::get_if<model::Filter>(&node.step);
      filter != nullptr && !filter->predicate.can_fail()) {
    for (model::Expression& each : conjuncts_of(std::move(filter->predicate)))
      conditions.push_back(std::move(each));
    return push_into(std::move(node.inputs.front()), std::move(conditions));
  }
  std::vector<Conditions> taken = take_for_inputs(node, conditions);
  for (std::size_t i = 0; i < taken.size(); ++i)
    node.inputs[i] = push_into(std::move(node.inputs[i]), std::move(taken[i]));
  if (conditions.empty()) return node;
  return filtered(std::move(node), conjunction_of(std::move(conditions)));
}

}  // namespace

model::PlanNode push_filters_down(model::PlanNode plan) { return push_into(std::move(plan), {}); }

}  // namespace revenant::engine
