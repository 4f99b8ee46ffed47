#pragma once

#include <map>
#include <string>
#include <vector>

#include "properties/core/obligation.h"
#include "properties/core/outcome.h"
#include "scenarios/query/load/query_scenario.h"
#include "scenarios/query/run/script.h"

namespace revenant::scenarios {

/// The name of the cache trace among a run's artifacts. No table's file has it.
inline constexpr const char* kCacheTraceArtifact = "%cache-trace";

/// The files that a run offers its user.
class Exports {
 public:
  explicit Exports(const QueryScenario& scenario);

  [[nodiscard]] const std::map<std::string, model::TableInfo>& tables() const { return tables_; }

  /// The CSV files and manifests that a run may offer, without rows.
  [[nodiscard]] std::vector<properties::Artifact> blank_files() const;

  /// Each table that a statement writes as NAME.csv, but of a mix only each query's first result.
  /// A relation's current partitions and then its manifest follow, in the folder NAME.
  [[nodiscard]] std::vector<properties::Artifact> of(
      const properties::Outcome& outcome, const properties::RunContext& run_context) const;

  /// Adds to `page_details` the plans of `jobs`, and what readers see of the tables that they
  /// write.
  void add_page_details(std::span<const properties::Obligation* const> jobs,
                        const sim::History& history, const properties::RunContext& run_context,
                        properties::PageDetails& page_details) const;

 private:
  [[nodiscard]] std::string statement_text(std::span<const properties::Obligation* const> jobs,
                                           const properties::Obligation& job) const;

  std::map<std::string, model::TableInfo> tables_;   ///< By their names as files.
  std::vector<std::string> queries_;                 ///< By job.
  std::vector<std::size_t> steps_;                   ///< By job, but for the second job of a fault.
  std::vector<SharedPlan> plans_;                    ///< By job; null for one that repeats another.
  std::multimap<std::string, std::size_t> writers_;  ///< Of those tables, by position.
  std::string setup_;
  model::Formulas formulas_;
  bool wants_cache_trace_;
  bool wants_rows_;
  bool has_own_format_;
};

/// "the committer v2 (policy spark, names=equal)"
[[nodiscard]] std::string committer_text(const QueryScenario& scenario);

/// The plans of a scenario's jobs, as docs/commands.md describes them.

[[nodiscard]] std::string plan_as_text(const engine::JobPlan& plan, std::string_view heading);
[[nodiscard]] std::string plans_as_text(const QueryScenario& scenario);
[[nodiscard]] std::string plans_as_graphviz(const std::vector<Job>& jobs);
[[nodiscard]] std::string plans_as_json(const QueryScenario& scenario);

}  // namespace revenant::scenarios
