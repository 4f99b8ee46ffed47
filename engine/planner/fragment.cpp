#include "engine/planner/fragment.h"

#include <algorithm>
#include <utility>

#include "engine/messages/settings.h"
#include "sim/kernel/check.h"

namespace revenant::engine {
namespace {

/// Below an aggregation there are only a scan and filters, so its keys number the scan's columns.
bool keeps_buckets_apart(const model::PlanNode& node, const Fragment& fragment) {
  const auto* aggregate = std::get_if<model::Aggregate>(&node.step);
  if (aggregate == nullptr)
    return node.inputs.empty() || keeps_buckets_apart(node.inputs.front(), fragment);
  const auto is_key = [&](std::size_t table_column) {
    return std::any_of(aggregate->keys.begin(), aggregate->keys.end(),
                       [&](const model::Expression& key) {
                         return key.kind == model::Expression::Kind::column &&
                                fragment.scan().columns[key.column] == table_column;
                       });
  };
  const auto& bucketed_by = fragment.input.layout.bucketed_by;
  return std::all_of(bucketed_by.begin(), bucketed_by.end(), is_key);
}

}  // namespace

const model::Scan& Fragment::scan() const {
  const model::PlanNode* node = &statement.query;
  while (!node->inputs.empty()) node = &node->inputs.front();
  return std::get<model::Scan>(node->step);
}

Fragment plan_fragment(model::Statement statement, const std::vector<model::TableInfo>& tables,
                       const sim::KnobValues& knobs) {
  Fragment fragment{{}, std::move(statement)};
  const auto input = std::find_if(tables.begin(), tables.end(), [&](const auto& table) {
    return table.name == fragment.scan().table;
  });
  sim::check(input != tables.end(), "a bound statement reads a known table");
  fragment.input = *input;
  fragment.grouped = knobs.is_on(settings::grouped_execution) &&
                     !input->layout.bucketed_by.empty() &&
                     keeps_buckets_apart(fragment.statement.query, fragment);
  fragment.recoverable = knobs.is_on(settings::recoverable);
  return fragment;
}

}  // namespace revenant::engine
