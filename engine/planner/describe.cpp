#include "engine/planner/describe.h"

#include <fmt/format.h>

namespace revenant::engine {
namespace {

std::string listed(const model::Schema& schema) {
  return fmt::format("({})", fmt::join(names_of(schema), ", "));
}

std::string listed(const model::Schema& schema, const model::Channels& columns) {
  return listed(fields_at(schema, columns));
}

std::string_view name_of(Exchange::Kind kind) {
  constexpr auto kNames = std::to_array<std::string_view>({"repartition", "gather", "broadcast"});
  return kNames.at(static_cast<std::size_t>(kind));
}

Description describe_step(const TableScan& scan, const Operator& node) {
  using By = model::SplitRule::By;
  std::string detail = fmt::format("{}{} {}", scan.producer ? "temporary table " : "",
                                   scan.table->name, listed(node.schema));
  const std::uint32_t own = scan.table->layout.buckets;
  if (scan.rule.by == By::bucket)
    detail += fmt::format(", {} {}{}", own, scan.table->relation ? "cached partition" : "bucket",
                          own == 1 ? "" : "s");
  if (scan.rule.by == By::bucket && scan.rule.buckets != own)
    detail += fmt::format(" read as {}", scan.rule.buckets);
  if (scan.rule.by == By::path && scan.rule.buckets > 1)
    detail += fmt::format(", {} virtual buckets", scan.rule.buckets);
  if (scan.rule.by == By::every_unit) detail += ", whole in every task";
  if (!scan.merge_by.empty())
    detail += ", files not split and merged by " + listed(node.schema, scan.merge_by);
  return {"scan", std::move(detail)};
}

Description describe_step(const Exchange& exchange, const Operator& /*node*/) {
  return {"exchange",
          fmt::format("{} from stage {}", name_of(exchange.kind), number(exchange.producer))};
}

Description describe_step(const model::Filter& filter, const Operator& node) {
  return {"filter", to_sql(filter.predicate, node.inputs.front().schema)};
}

Description describe_step(const model::Project& project, const Operator& node) {
  std::vector<std::string> outputs;
  for (const model::Expression& output : project.outputs) {
    const std::string& name = node.schema[outputs.size()].name;
    const std::string sql = to_sql(output, node.inputs.front().schema);
    outputs.push_back(sql == name ? sql : fmt::format("{} AS {}", sql, name));
  }
  return {"project", fmt::format("({})", fmt::join(outputs, ", "))};
}

Description describe_step(const Aggregation& aggregation, const Operator& node) {
  constexpr auto kPhases = std::to_array<std::string_view>({"", "partial, ", "final, "});
  const model::Schema& input = node.inputs.front().schema;
  std::string detail =
      fmt::format("{}by {}", kPhases.at(static_cast<std::size_t>(aggregation.phase)),
                  listed(input, aggregation.step.keys));
  if (aggregation.pre_grouped.empty())
    return {"hash aggregation", std::move(detail), aggregation.why};
  if (aggregation.is_streaming())
    return {"streaming aggregation", std::move(detail), aggregation.why};
  return {"segmented aggregation",
          detail + ", pre-grouped by " + listed(input, aggregation.pre_grouped), aggregation.why};
}

Description describe_step(const HashJoin& join, const Operator& node) {
  constexpr auto kKinds = std::to_array<std::string_view>({"inner", "left", "right", "full"});
  constexpr auto kDistributions =
      std::to_array<std::string_view>({"colocated", "partitioned", "broadcast"});
  std::string detail =
      fmt::format("{}, {}, on {} = {}", kKinds.at(static_cast<std::size_t>(join.step.kind)),
                  kDistributions.at(static_cast<std::size_t>(join.distribution)),
                  listed(node.inputs.front().schema, join.step.left_keys),
                  listed(node.inputs.back().schema, join.step.right_keys));
  if (join.step.residual) detail += " and " + to_sql(*join.step.residual, node.schema);
  return {"hash join", std::move(detail), join.why};
}

Description describe_step(const model::UnionAll& /*step*/, const Operator& /*node*/) {
  return {"union all", ""};
}

Description describe_step(const Sort& sort, const Operator& node) {
  return {"sort", "by " + listed(node.schema, sort.keys)};
}

}  // namespace

Description describe(const Operator& node) {
  return std::visit([&](const auto& step) { return describe_step(step, node); }, node.step);
}

Description describe_output(const Fragment& fragment) {
  if (const Stream* stream = fragment.stream()) {
    const model::Channels& keys = stream->exchange.keys;
    return {name_of(stream->exchange.kind),
            fmt::format("{}to stage {}",
                        keys.empty() ? "" : "by " + listed(fragment.root.schema, keys) + ' ',
                        number(stream->consumer))};
  }
  const auto& [table, is_new, is_temporary, overwrite] = *fragment.write();
  const model::Layout& layout = table->layout;
  std::string detail = (is_temporary ? "temporary table " : "") + table->name;
  if (!layout.partitioned_by.empty())
    detail += ", partitioned by " + listed(table->schema, layout.partitioned_by);
  if (!layout.bucketed_by.empty())
    detail += fmt::format(", {} buckets by {}", layout.buckets,
                          listed(table->schema, layout.bucketed_by));
  if (!layout.sorted_by.empty()) detail += ", sorted by " + listed(table->schema, layout.sorted_by);
  if (overwrite) {
    const std::string where = overwrite->partition.empty() ? "the table" : overwrite->partition;
    return {
        "overwrite",
        fmt::format("{}; replaces {} {}", detail,
                    overwrite->is_dynamic ? "the partitions that get a row in" : "all of", where)};
  }
  return {is_new ? "write" : "insert", std::move(detail)};
}

}  // namespace revenant::engine
