#include "model/sql/logical_plan.h"

#include <algorithm>

namespace revenant::model {
namespace {

/// Names are made of names, so they would double with every nested query.
constexpr std::size_t kLongestMadeUpName = 40;

void collect_scans(const PlanNode& node, std::vector<bool>& ctes_read,
                   std::vector<const Scan*>& scans) {
  if (const auto* scan = std::get_if<Scan>(&node.step)) scans.push_back(scan);
  if (const auto* scan = std::get_if<CteScan>(&node.step)) ctes_read[scan->cte] = true;
  for (const PlanNode& input : node.inputs) collect_scans(input, ctes_read, scans);
}

}  // namespace

PlanNode on_top_of(PlanNode input, PlanNode::Step step, Schema schema) {
  PlanNode node{std::move(step), std::move(schema)};
  node.inputs.push_back(std::move(input));
  return node;
}

PlanNode filtered(PlanNode input, Expression predicate) {
  Schema schema = input.schema;
  return on_top_of(std::move(input), Filter{std::move(predicate)}, std::move(schema));
}

PlanNode without_duplicates(PlanNode input) {
  Aggregate distinct{first_channels(input.schema.size())};
  Schema schema = input.schema;
  return on_top_of(std::move(input), std::move(distinct), std::move(schema));
}

PlanNode projected(PlanNode input, std::vector<Expression> outputs) {
  Schema schema;
  for (const Expression& output : outputs) {
    std::string name = to_sql(output, input.schema);
    if (!output.is_column() && name.size() > kLongestMadeUpName)
      name = "expr" + std::to_string(schema.size() + 1);
    schema.push_back({std::move(name), output.type});
  }
  return on_top_of(std::move(input), Project{std::move(outputs)}, std::move(schema));
}

Channels as_columns(PlanNode& plan, const std::vector<Expression>& expressions) {
  std::vector<Expression> outputs;
  outputs.reserve(plan.schema.size());
  for (std::size_t i = 0; i < plan.schema.size(); ++i)
    outputs.push_back(Expression::of_column(i, plan.schema[i].type));
  Channels positions;
  for (const Expression& expression : expressions) {
    positions.push_back(
        static_cast<std::size_t>(std::ranges::find(outputs, expression) - outputs.begin()));
    if (positions.back() == outputs.size()) outputs.push_back(expression);
  }
  if (outputs.size() > plan.schema.size()) plan = projected(std::move(plan), std::move(outputs));
  return positions;
}

std::vector<const Scan*> scans_of(const Statement& statement) {
  std::vector<bool> ctes_read(statement.ctes.size());
  std::vector<const Scan*> scans;
  collect_scans(statement.query, ctes_read, scans);
  for (std::size_t cte = ctes_read.size(); cte-- > 0;) {
    if (ctes_read[cte]) collect_scans(statement.ctes[cte].query, ctes_read, scans);
  }
  return scans;
}

}  // namespace revenant::model
