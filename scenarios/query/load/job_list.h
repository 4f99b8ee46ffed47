#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/planner/estimate.h"
#include "scenarios/query/load/query_scenario.h"

namespace revenant::scenarios {

/// Binds and plans a scenario's jobs, one after another. What takes a `source` throws `BadInput`
/// about that.
class JobList {
 public:
  explicit JobList(QueryScenario& scenario);

  /// The statements of the text `source`. The tables that they create enter the catalog.
  [[nodiscard]] std::vector<model::Statement> bind(const faults::JsonValue& source);

  /// The one statement of `source`. A bare SELECT gets an empty name for its table.
  [[nodiscard]] model::Statement bind_one(const faults::JsonValue& source);

  /// Plans `job` for a cluster of `size`, and adds it. A table without a name becomes "result_N"
  /// after its job, and no later statement can read it.
  void add(Job job, const ClusterSize& size, const faults::JsonValue& source);

  /// Refuses the jobs from `first` on if their result would depend on which is faster. What they
  /// replace is known only with their answers: see `refuse_overlaps`.
  void refuse_races(std::size_t first, const faults::JsonValue& source) const;

  /// It has none if the first job is an ingest, or if the first step changes what that job reads.
  void add_second_job();

  [[nodiscard]] double bytes_of(const std::string& table) const { return sizes_.at(table).bytes(); }

 private:
  [[nodiscard]] std::vector<model::Statement> bind(const faults::JsonValue& source,
                                                   const std::string& result);
  [[nodiscard]] std::shared_ptr<const engine::JobPlan> plan_next(const model::Statement& statement,
                                                                 const engine::TableSizes& sizes,
                                                                 const ClusterSize& size) const;

  QueryScenario& scenario_;
  engine::TableSizes sizes_;
  engine::TableSizes first_sizes_;  ///< As the first job finds them.
  ClusterSize first_cluster_;
  std::set<std::string> results_;
};

}  // namespace revenant::scenarios
