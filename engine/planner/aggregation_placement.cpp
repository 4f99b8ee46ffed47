// Brings the rows of a group into the same unit, and chooses how to aggregate them.

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "engine/planner/placed.h"

namespace revenant::engine {
namespace {

/// Makes the scan that `input`'s order comes from deliver its first `columns` sort columns.
void rely_on_order(Operator& input, std::size_t columns) {
  auto* scan = input.as<TableScan>();
  if (scan == nullptr) return rely_on_order(input.inputs.front(), columns);
  scan->rule.whole_files = true;
  for (const std::size_t column : std::span(scan->table->layout.sorted_by).first(columns)) {
    const auto position = std::ranges::find(scan->columns, column);
    scan->merge_by.push_back(static_cast<std::size_t>(position - scan->columns.begin()));
  }
}

/// Sorting by (a, b) groups a, and a with b, but not b alone.
void choose_method(Aggregation& aggregation, Placed& input, const PlannerOptions& options) {
  const model::Channels& keys = aggregation.step.keys;
  model::Channels& grouped = aggregation.pre_grouped;
  std::size_t sort_columns = 0;
  for (const std::size_t column : input.sorted_by) {
    if (std::ranges::find(keys, column) == keys.end()) break;
    if (std::ranges::find(grouped, column) == grouped.end()) grouped.push_back(column);
    ++sort_columns;
  }
  if (grouped.empty()) {
    aggregation.why =
        keys.empty() ? "it has no grouping keys" : "the input's order covers none of its keys";
  } else if (!options.is_on(settings::order_based_execution)) {
    aggregation.why = "hive.order_based_execution_enabled is off";
  } else if (!aggregation.is_streaming() && !options.is_on(settings::segmented_aggregation)) {
    aggregation.why = "segmented_aggregation_enabled is off";
  } else {
    aggregation.why =
        fmt::format("the input's order covers {} of its {} keys", grouped.size(), keys.size());
    return rely_on_order(input.tree, sort_columns);
  }
  grouped.clear();
}

void add_aggregation(Aggregation aggregation, model::Schema schema, Placed& input,
                     const PlannerOptions& options) {
  choose_method(aggregation, input, options);
  const Estimate groups = input.size.aggregated(aggregation.step);
  const bool holds_all =
      aggregation.pre_grouped.empty() && aggregation.phase != Aggregation::Phase::partial;
  double memory = holds_all ? groups.hash_table_bytes({}) : 0;
  for (const model::AggregateCall& call : aggregation.step.calls) {
    if (holds_all && call.distinct)
      memory += input.size.columns({*call.argument}).hash_table_bytes({});
  }
  input.sorted_by.clear();
  input.follow_columns({aggregation.step.keys.begin(), aggregation.step.keys.end()});
  input.size = groups;
  input.add(std::move(aggregation), std::move(schema), memory);
}

}  // namespace

Placed place_aggregation(const model::PlanNode& node, Placed input, const PlannerOptions& options) {
  Aggregation whole{std::get<model::Aggregate>(node.step)};
  model::Aggregate& step = whole.step;
  if (!input.keeps_together(step.keys)) {
    // Distinct values cannot be counted in parts.
    if (std::ranges::none_of(step.calls, [](const auto& call) { return call.distinct; })) {
      const Aggregation partial{step, Aggregation::Phase::partial};
      model::Schema states = node.schema;
      std::iota(step.keys.begin(), step.keys.end(), 0);
      for (std::size_t i = 0; i < step.calls.size(); ++i) {
        step.calls[i].argument = step.keys.size() + i;
        states[step.keys.size() + i].type = step.calls[i].state_type();
      }
      add_aggregation(partial, std::move(states), input, options);
      whole.phase = Aggregation::Phase::final;
    }
    input.repartition(step.keys, options.partitions);
  }
  add_aggregation(std::move(whole), node.schema, input, options);
  return input;
}

}  // namespace revenant::engine
