#include <numeric>

#include "model/sql/rewrites.h"

namespace revenant::model::sql {
namespace {

using Needed = std::vector<bool>;

/// For each former column of a node, where it is now. Those that were not needed may be gone.
using Moved = Channels;

Moved prune(PlanNode& node, Needed needed);

template <class Item>
Moved keep_needed(std::vector<Item>& items, const Needed& needed) {
  Moved moved(items.size(), SIZE_MAX);
  std::vector<Item> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!needed[i]) continue;
    moved[i] = kept.size();
    kept.push_back(std::move(items[i]));
  }
  items = std::move(kept);
  return moved;
}

void mark_reads(const Expression& expression, Needed& needed) {
  expression.for_each_column([&](std::size_t column) { needed[column] = true; });
}

void follow(Expression& expression, const Moved& moved) {
  expression.renumber_columns([&](std::size_t column) { return moved[column]; });
}

Moved prune_step(Scan& scan, PlanNode& node, const Needed& needed) {
  keep_needed(scan.columns, needed);
  return keep_needed(node.schema, needed);
}

Moved prune_step(CteScan& scan, PlanNode& node, const Needed& needed) {
  keep_needed(scan.columns, needed);
  return keep_needed(node.schema, needed);
}

Moved prune_step(Filter& filter, PlanNode& node, Needed needed) {
  mark_reads(filter.predicate, needed);
  Moved moved = prune(node.inputs.front(), std::move(needed));
  follow(filter.predicate, moved);
  node.schema = node.inputs.front().schema;
  return moved;
}

Moved prune_step(Project& project, PlanNode& node, const Needed& needed) {
  keep_needed(project.outputs, needed);
  Needed read(node.inputs.front().schema.size());
  for (const Expression& output : project.outputs) mark_reads(output, read);
  const Moved moved = prune(node.inputs.front(), std::move(read));
  for (Expression& output : project.outputs) follow(output, moved);
  return keep_needed(node.schema, needed);
}

Moved prune_step(Aggregate& aggregate, PlanNode& node, Needed needed) {
  std::fill_n(needed.begin(), aggregate.keys.size(), true);
  keep_needed(aggregate.calls, Needed(needed.begin() + std::ssize(aggregate.keys), needed.end()));
  Needed read(node.inputs.front().schema.size());
  for (const std::size_t key : aggregate.keys) read[key] = true;
  for (const AggregateCall& call : aggregate.calls) {
    if (call.argument) read[*call.argument] = true;
  }
  const Moved moved = prune(node.inputs.front(), std::move(read));
  for (std::size_t& key : aggregate.keys) key = moved[key];
  for (AggregateCall& call : aggregate.calls) {
    if (call.argument) call.argument = moved[*call.argument];
  }
  return keep_needed(node.schema, needed);
}

Moved prune_step(Join& join, PlanNode& node, Needed needed) {
  PlanNode& left = node.inputs.front();
  PlanNode& right = node.inputs.back();
  const auto left_width = std::ssize(left.schema);
  if (join.residual) mark_reads(*join.residual, needed);
  Needed on_left(needed.begin(), needed.begin() + left_width);
  Needed on_right(needed.begin() + left_width, needed.end());
  for (const std::size_t key : join.left_keys) on_left[key] = true;
  for (const std::size_t key : join.right_keys) on_right[key] = true;
  Moved moved = prune(left, std::move(on_left));
  const Moved moved_right = prune(right, std::move(on_right));
  for (std::size_t& key : join.left_keys) key = moved[key];
  for (std::size_t& key : join.right_keys) key = moved_right[key];
  for (const std::size_t position : moved_right)
    moved.push_back(position == SIZE_MAX ? position : left.schema.size() + position);
  if (join.residual) follow(*join.residual, moved);
  node.schema = left.schema;
  node.schema.insert(node.schema.end(), right.schema.begin(), right.schema.end());
  return moved;
}

// Each input is a projection or a union, and those keep exactly what is needed.
Moved prune_step(UnionAll& /*step*/, PlanNode& node, const Needed& needed) {
  for (PlanNode& input : node.inputs) prune(input, needed);
  return keep_needed(node.schema, needed);
}

Moved prune(PlanNode& node, Needed needed) {
  return std::visit([&](auto& step) { return prune_step(step, node, std::move(needed)); },
                    node.step);
}

}  // namespace

void prune_columns(PlanNode& query) { prune(query, Needed(query.schema.size(), true)); }

}  // namespace revenant::model::sql
