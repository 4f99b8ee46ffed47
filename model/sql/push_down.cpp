#include <algorithm>
#include <utility>

#include "model/sql/rewrites.h"

namespace revenant::model::sql {
namespace {

using Conditions = std::vector<Expression>;

/// Moves to `taken` the conditions that cannot fail and that read only columns which `source`
/// finds in the input. It gives such a column's position there, or none.
template <class Source>
void take_readable(Conditions& conditions, const Source& source, Conditions& taken) {
  for (Expression& condition : std::exchange(conditions, {})) {
    bool can_move = !condition.can_fail() && condition.reads_only(0, SIZE_MAX);
    condition.for_each_column([&](std::size_t column) { can_move = can_move && source(column); });
    if (can_move) condition.renumber_columns([&](std::size_t column) { return *source(column); });
    (can_move ? taken : conditions).push_back(std::move(condition));
  }
}

auto columns_from(std::size_t first, std::size_t end) {
  return [=](std::size_t column) {
    return column >= first && column < end ? std::optional(column - first) : std::nullopt;
  };
}

// A side that is padded with NULLs must meet WHERE after the padding. One whose rows are all kept
// must not lose any to ON.
void take_for_join(Join& join, std::size_t left_width, Conditions& conditions,
                   std::vector<Conditions>& taken) {
  const auto left = columns_from(0, left_width);
  const auto right = columns_from(left_width, SIZE_MAX);
  if (!join.keeps_right()) take_readable(conditions, left, taken.front());
  if (!join.keeps_left()) take_readable(conditions, right, taken.back());
  if (!join.residual) return;
  Conditions on = conjuncts_of(*std::exchange(join.residual, std::nullopt));
  if (!join.keeps_left()) take_readable(on, left, taken.front());
  if (!join.keeps_right()) take_readable(on, right, taken.back());
  if (!on.empty()) join.residual = conjunction_of(std::move(on));
}

/// Removes from `conditions` those that can go to each input of `node`.
std::vector<Conditions> take_for_inputs(PlanNode& node, Conditions& conditions) {
  std::vector<Conditions> taken(node.inputs.size());
  if (auto* join = std::get_if<Join>(&node.step)) {
    take_for_join(*join, node.inputs.front().schema.size(), conditions, taken);
  } else if (const auto* project = std::get_if<Project>(&node.step)) {
    const auto passed_through = [&](std::size_t column) {
      const Expression& output = project->outputs[column];
      return output.is_column() ? std::optional(output.column) : std::nullopt;
    };
    take_readable(conditions, passed_through, taken.front());
  } else if (const auto* aggregate = std::get_if<Aggregate>(&node.step)) {
    const auto key = [&](std::size_t column) {
      return column < aggregate->keys.size() ? std::optional(aggregate->keys[column])
                                             : std::nullopt;
    };
    take_readable(conditions, key, taken.front());
  }
  return taken;
}

// `conditions` cannot fail, so they may come before a filter's own.
PlanNode push_into(PlanNode node, Conditions conditions) {
  Conditions fallible;
  if (auto* filter = std::get_if<Filter>(&node.step)) {
    for (Expression& each : conjuncts_of(std::move(filter->predicate)))
      (each.can_fail() ? fallible : conditions).push_back(std::move(each));
    PlanNode input = push_into(std::move(node.inputs.front()), std::move(conditions));
    return fallible.empty() ? std::move(input)
                            : filtered(std::move(input), conjunction_of(std::move(fallible)));
  }
  std::vector<Conditions> taken = take_for_inputs(node, conditions);
  for (std::size_t i = 0; i < taken.size(); ++i)
    node.inputs[i] = push_into(std::move(node.inputs[i]), std::move(taken[i]));
  return conditions.empty() ? std::move(node)
                            : filtered(std::move(node), conjunction_of(std::move(conditions)));
}

}  // namespace

PlanNode push_filters_down(PlanNode plan) { return push_into(std::move(plan), {}); }

}  // namespace revenant::model::sql
