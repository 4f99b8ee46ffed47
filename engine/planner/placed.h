#pragma once

#include "engine/planner/estimate.h"
#include "engine/planner/operator_tree.h"
#include "engine/planner/options.h"

namespace revenant::engine {

/// Operators, and what is known of where their rows come out and in which order.
struct Placed {
  Operator tree;
  Estimate size;
  /// If rows lie in `buckets` buckets: for each column that was hashed, the output columns that
  /// still equal it. With no hashed column at all, every row is in the first unit.
  std::optional<std::vector<model::Channels>> hashed_by{};
  std::uint32_t buckets = 1;
  bool is_partitioned = false;  ///< Its units stand for buckets of some kind, and not for splits.
  model::Channels sorted_by{};  ///< The order that a unit's rows have if its files are merged.

  /// Whether rows that agree in `columns` come out of one unit.
  [[nodiscard]] bool keeps_together(const model::Channels& columns) const;

  /// Puts `step` on top, and leaves all else as it is.
  void add(Operator::Step step, model::Schema schema, double estimated_memory = 0);

  /// The output's columns are now these former ones; a computed one is none.
  void follow_columns(const std::vector<std::optional<std::size_t>>& former);

  void repartition(const model::Channels& keys, std::uint32_t count);
  void broadcast();
};

/// Adds the exchanges that a join needs, and the join.
[[nodiscard]] Placed place_join(const model::PlanNode& node, Placed left, Placed right,
                                const PlannerOptions& options);

/// The same for an aggregation.
[[nodiscard]] Placed place_aggregation(const model::PlanNode& node, Placed input,
                                       const PlannerOptions& options);

}  // namespace revenant::engine
