#include <deque>

#include <fmt/core.h>

#include "engine/planner/passes.h"

namespace revenant::engine {
namespace {

class Fragmenter {
 public:
  Fragmenter(std::map<std::size_t, Operator> ctes, model::JobId job, bool materialize,
             const PlannerOptions& options)
      : ctes_(std::move(ctes)), job_(job), materialize_(materialize), options_(options) {}

  // Finishing a fragment adds those that feed it.
  std::vector<Fragment> cut(Operator root, Write write) {
    add(std::move(root), std::move(write));
    for (std::size_t finished = 0; finished < fragments_.size();) finish(fragments_[finished++]);
    return {std::make_move_iterator(fragments_.begin()), std::make_move_iterator(fragments_.end())};
  }

 private:
  model::StageId add(Operator root, std::variant<Write, Stream> output) {
    return fragments_.emplace_back(Fragment{next_id(), std::move(root), std::move(output)}).id;
  }

  model::StageId add_temporary(Operator root, model::TableInfo table) {
    table.directory = fmt::format("{}/stage-{}", temporary_directory(job_), number(next_id()));
    return add(std::move(root),
               Write{std::make_shared<model::TableInfo>(std::move(table)), true, true});
  }

  [[nodiscard]] model::StageId next_id() const {
    return static_cast<model::StageId>(fragments_.size());
  }

  void finish(Fragment& fragment) {
    for_each_in_stage(fragment.root, [&](Operator& each) {
      const auto* exchange = each.as<Exchange>();
      if (exchange != nullptr && materialize_ && exchange->kind != Exchange::Kind::broadcast)
        materialize(each);
    });
    mark_fragment(fragment, options_);
    fragment.units.first = model::Unit{std::exchange(units_, units_ + fragment.units.count)};
    for_each_in_stage(fragment.root, [&](Operator& each) { connect(each, fragment); });
    if (fragment.grouped) for_each_in_stage(fragment.root, share_build);
  }

  void connect(Operator& leaf, Fragment& fragment) {
    if (leaf.as<Exchange>() != nullptr && (materialize_ || fragment.recoverable)) materialize(leaf);
    if (auto* exchange = leaf.as<Exchange>()) {
      exchange->producer = add(std::move(leaf.inputs.front()), Stream{*exchange, fragment.id});
      leaf.inputs.clear();
      fragment.producers.push_back(exchange->producer);
    }
    auto* scan = leaf.as<TableScan>();
    if (scan == nullptr) return;
    if (scan->cte) {
      if (auto tree = ctes_.extract(*scan->cte))
        cte_stages_[*scan->cte] = add_temporary(std::move(tree.mapped()), *scan->table);
      read_from(cte_stages_.at(*scan->cte), *scan);
    }
    scan->id = model::ScanId{scans_++};
    fragment.scans.push_back(*scan);
  }

  /// Turns an exchange into a write and a scan. What is gathered is one virtual bucket.
  void materialize(Operator& node) {
    using By = model::SplitRule::By;
    const Exchange exchange = std::get<Exchange>(node.step);
    TableScan scan{
        nullptr, model::first_channels(node.schema.size()), {By::bucket, exchange.buckets}};
    model::TableInfo table{fmt::format("exchange {}", number(next_id())),
                           "",
                           node.schema,
                           {exchange.keys, exchange.buckets}};
    if (exchange.kind != Exchange::Kind::repartition) {
      scan.rule = {exchange.kind == Exchange::Kind::gather ? By::path : By::every_unit, 1};
      table.layout = {};
    }
    read_from(add_temporary(std::move(node.inputs.front()), std::move(table)), scan);
    node.inputs.clear();
    node.step = std::move(scan);
  }

  void read_from(model::StageId producer, TableScan& scan) const {
    scan.producer = producer;
    scan.table = fragments_[number(producer)].write()->table;
  }

  static void share_build(Operator& each) {
    auto* join = each.as<HashJoin>();
    if (join == nullptr) return;
    const Operator& build = each.inputs.back();
    if (const auto* exchange = build.as<Exchange>()) {
      join->shared_build = exchange->producer;
    } else if (join->distribution == HashJoin::Distribution::broadcast) {
      join->shared_build = build.as<TableScan>()->producer;
    }
  }

  std::map<std::size_t, Operator> ctes_;
  model::JobId job_;
  bool materialize_;
  const PlannerOptions& options_;
  std::deque<Fragment> fragments_;
  std::map<std::size_t, model::StageId> cte_stages_;
  std::uint32_t units_ = 0;
  std::uint32_t scans_ = 0;
};

}  // namespace

std::vector<Fragment> cut_into_fragments(DistributedPlan plan, Write write, model::JobId job,
                                         bool materialize, const PlannerOptions& options) {
  return Fragmenter(std::move(plan.ctes), job, materialize, options)
      .cut(std::move(plan.query.tree), std::move(write));
}

}  // namespace revenant::engine
