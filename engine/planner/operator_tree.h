#pragma once

#include <memory>
#include <variant>

#include "model/protocol/ids.h"
#include "model/sql/logical_plan.h"
#include "model/table/split.h"

/// The operators of a fragment, as the planner chose them.
namespace revenant::engine {

struct TableScan {
  std::shared_ptr<const model::TableInfo> table;
  model::Channels columns;
  model::SplitRule rule{};
  model::ScanId id{};
  /// If any, the output columns by which every file is sorted, and a unit's files are merged.
  model::Channels merge_by{};
  std::optional<std::size_t> cte{};          ///< The materialized WITH query that it reads.
  std::optional<model::StageId> producer{};  ///< The stage that writes it, if it is temporary.
  /// For an ingest: one more column follows the others, with each row's partition by this.
  std::optional<model::Partitioning> numbered_by{};
};

/// Moves rows between stages. Once a plan is cut it has no input, and streams from `producer`.
struct Exchange {
  enum class Kind : std::uint8_t { repartition, gather, broadcast };

  Kind kind = Kind::gather;
  model::Channels keys{};
  std::uint32_t buckets = 1;  ///< A row goes to its bucket, modulo the number of consumers.
  model::StageId producer{};
};

struct Aggregation {
  /// A partial one yields the keys and a state for each call, and a final one takes those.
  enum class Phase : std::uint8_t { single, partial, final };

  model::Aggregate step;
  Phase phase = Phase::single;
  model::Channels pre_grouped{};  ///< The input columns whose equal values are adjacent.
  std::string why{};              ///< It is or is not segmented.

  [[nodiscard]] bool is_streaming() const {
    return !pre_grouped.empty() && pre_grouped.size() == step.keys.size();
  }
};

/// Holds its right input, and streams its left one past that.
struct HashJoin {
  enum class Distribution : std::uint8_t { colocated, partitioned, broadcast };

  model::Join step;
  Distribution distribution = Distribution::partitioned;
  std::string why{};
  /// If set, a task builds once for all its lifespans, from what this stage produced.
  std::optional<model::StageId> shared_build{};
};

struct Sort {
  model::Channels keys;
};

struct Operator {
  using Step = std::variant<TableScan, Exchange, model::Filter, model::Project, Aggregation,
                            HashJoin, model::UnionAll, Sort>;

  Step step;
  model::Schema schema;
  std::vector<Operator> inputs{};
  double estimated_memory = 0;  ///< The bytes that it holds, summed over all units.

  template <class Kind>
  [[nodiscard]] Kind* as() {
    return std::get_if<Kind>(&step);
  }
  template <class Kind>
  [[nodiscard]] const Kind* as() const {
    return std::get_if<Kind>(&step);
  }
};

/// Calls `visit` for `root` and all operators below it, but for none below an exchange.
template <class Tree, class Visit>
void for_each_in_stage(Tree& root, const Visit& visit) {
  const bool is_boundary = root.template as<Exchange>() != nullptr;
  visit(root);
  if (is_boundary) return;
  for (auto& input : root.inputs) for_each_in_stage(input, visit);
}

}  // namespace revenant::engine
