#include <algorithm>

#include "engine/planner/passes.h"

namespace revenant::engine {
namespace {

using Former = std::vector<std::optional<std::size_t>>;

/// The layout that keeps what is known of where the rows of `query` lie.
model::Layout layout_for(const Placed& query) {
  model::Layout layout;
  for (const model::Channels& equal : query.hashed_by.value_or(std::vector<model::Channels>{})) {
    if (equal.empty()) return {};
    layout.bucketed_by.push_back(equal.front());
    layout.buckets = query.buckets;
  }
  return layout;
}

Placed place_projection(const model::Project& step, const model::Schema& schema, Placed input) {
  Former former;
  bool changes_nothing = step.outputs.size() == input.tree.schema.size();
  for (const model::Expression& output : step.outputs) {
    changes_nothing = changes_nothing && output.is_column() && output.column == former.size();
    former.push_back(output.is_column() ? std::optional(output.column) : std::nullopt);
  }
  if (changes_nothing) {
    input.tree.schema = schema;
    return input;
  }
  input.follow_columns(former);
  input.size = input.size.projected(step);
  input.add(step, schema);
  return input;
}

class Distributor {
 public:
  Distributor(const model::Statement& statement, const model::Catalog& tables,
              const TableSizes& sizes, const PlannerOptions& options)
      : statement_(statement), tables_(tables), sizes_(sizes), options_(options) {}

  DistributedPlan plan() {
    if (statement_.target.relation)
      return {place_ingest(statement_.target.relation->partitioning), {}};
    Placed query = place(statement_.query);
    const model::Layout& layout = statement_.target.layout;
    // A partitioned fragment writes where it is: an exchange would cost it its recovery.
    if (!layout.bucketed_by.empty() && !query.is_partitioned)
      query.repartition(layout.bucketed_by, layout.buckets);
    if (!layout.sorted_by.empty())
      query.add(Sort{layout.sorted_by}, query.tree.schema, query.size.bytes());
    return {std::move(query), std::move(cte_trees_)};
  }

 private:
  struct Materialized {
    std::shared_ptr<const model::TableInfo> table;
    Estimate size;
  };

  /// An ingest's query is a scan of a whole table. Each partition goes to one writer.
  Placed place_ingest(const model::Partitioning& partitioning) {
    Placed source = place(statement_.query);
    const std::size_t number = source.tree.schema.size();
    std::get<TableScan>(source.tree.step).numbered_by = partitioning;
    source.tree.schema.push_back({"$partition", model::Type::bigint});
    source.repartition({number}, partitioning.count);
    return source;
  }

  Placed place(const model::PlanNode& node) {
    return std::visit([&](const auto& step) { return this->place(step, node); }, node.step);
  }

  Placed place(const model::Scan& scan, const model::PlanNode& node) {
    return place_scan({std::make_shared<model::TableInfo>(tables_.at(scan.table)), scan.columns},
                      node.schema, sizes_.at(scan.table), options_.virtual_buckets);
  }

  Placed place(const model::CteScan& scan, const model::PlanNode& node) {
    const model::Cte& cte = statement_.ctes[scan.cte];
    if (!materialized_.contains(scan.cte)) {
      Placed query = place(cte.query);
      materialized_[scan.cte] = {std::make_shared<model::TableInfo>(model::TableInfo{
                                     cte.name, "", cte.query.schema, layout_for(query)}),
                                 query.size};
      cte_trees_.emplace(scan.cte, std::move(query.tree));
    }
    const auto& [table, size] = materialized_.at(scan.cte);
    const std::uint32_t virtual_buckets =
        options_.virtual_buckets > 0 ? options_.virtual_buckets : options_.usual_virtual_buckets();
    return place_scan({.table = table, .columns = scan.columns, .cte = scan.cte}, node.schema, size,
                      virtual_buckets);
  }

  Placed place(const model::Filter& filter, const model::PlanNode& node) {
    Placed input = place(node.inputs.front());
    input.add(filter, node.schema);
    return input;
  }

  Placed place(const model::Project& project, const model::PlanNode& node) {
    return place_projection(project, node.schema, place(node.inputs.front()));
  }

  Placed place(const model::Aggregate& /*step*/, const model::PlanNode& node) {
    return place_aggregation(node, place(node.inputs.front()), options_);
  }

  Placed place(const model::Join& /*step*/, const model::PlanNode& node) {
    Placed left = place(node.inputs.front());
    return place_join(node, std::move(left), place(node.inputs.back()), options_);
  }

  // Each input keeps its own buckets, which are dealt to the stage's units. So none is exchanged.
  Placed place(const model::UnionAll& step, const model::PlanNode& node) {
    Placed all{{step, node.schema}, {0, std::vector<double>(node.schema.size())}};
    for (const model::PlanNode& each : node.inputs) {
      Placed input = place(each);
      all.size = all.size.united(input.size);
      all.is_partitioned = all.is_partitioned || input.is_partitioned;
      all.tree.inputs.push_back(std::move(input.tree));
    }
    return all;
  }

  [[nodiscard]] Placed place_scan(TableScan scan, const model::Schema& schema, const Estimate& size,
                                  std::uint32_t virtual_buckets) const {
    using By = model::SplitRule::By;
    const model::Layout& layout = scan.table->layout;
    Placed placed{{}, size.columns(scan.columns)};
    scan.rule = virtual_buckets > 0 ? model::SplitRule{By::path, virtual_buckets}
                                    : model::SplitRule{By::split, options_.partitions};
    if (scan.table->relation || !layout.bucketed_by.empty())
      scan.rule = {By::bucket, layout.buckets, scan.table->relation.has_value()};
    if (!layout.bucketed_by.empty()) {
      placed.buckets = layout.buckets;
      placed.hashed_by.emplace();
      for (const std::size_t column : layout.bucketed_by) placed.hashed_by->push_back({column});
    }
    placed.is_partitioned = scan.rule.by != By::split;
    placed.sorted_by = layout.sorted_by;
    placed.follow_columns({scan.columns.begin(), scan.columns.end()});
    placed.tree = {std::move(scan), schema};
    return placed;
  }

  const model::Statement& statement_;
  const model::Catalog& tables_;
  const TableSizes& sizes_;
  const PlannerOptions& options_;
  std::map<std::size_t, Materialized> materialized_;
  std::map<std::size_t, Operator> cte_trees_;
};

}  // namespace

DistributedPlan distribute(const model::Statement& statement, const model::Catalog& tables,
                           const TableSizes& sizes, const PlannerOptions& options) {
  return Distributor(statement, tables, sizes, options).plan();
}

}  // namespace revenant::engine
