#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/planner/job_plan.h"
#include "scenarios/programs/process/program_spec.h"
#include "scenarios/query/load/cluster_plans.h"
#include "scenarios/query/load/table_reader.h"
#include "scenarios/spec/shared_keys.h"

namespace revenant::scenarios {

inline constexpr const char* kWorkerRole = "worker";
inline constexpr const char* kCoordinatorRole = "coordinator";

struct Job {
  model::Statement statement;
  std::string text{};  ///< What the scenario says.
  std::shared_ptr<const engine::JobPlan> plan{};
  std::size_t step = 0;  ///< Jobs of the same step run side by side.
  ClusterId cluster{};
  bool is_needed = true;                 ///< If it fails, no later step is taken.
  std::optional<std::size_t> repeats{};  ///< An earlier job with the same query over the same rows.

  [[nodiscard]] bool replaces_relation() const {
    const auto& relation = statement.target.relation;
    return relation && number(relation->version) > 1;
  }
};

/// A scenario of the query engine that was read and found valid.
struct QueryScenario : SharedKeys {
  explicit QueryScenario(SharedKeys keys) : SharedKeys(std::move(keys)) {}
  std::map<std::string, LoadedTable> tables;
  model::Catalog catalog;  ///< Those, and the tables that the jobs create.
  std::vector<Job> jobs;
  std::optional<Job> second_job;  ///< The first again, into a neighbour: the fault `second-job`.
  std::map<std::size_t, StepEvents> events_by_step;  ///< By the step that they come before.
  ClusterSize cluster;
  std::size_t fewest_nodes = 0;  ///< That a running cluster is planned to have.
  bool has_relations = false;
  bool is_elastic =
      false;  ///< It has relations, or says something of nodes: faults may change them.

  engine::CommitterChoice committer;
  std::shared_ptr<const ProgramSpec> program;  ///< If the committer is a command or a class.
  std::shared_ptr<const engine::CommitterType> program_committer;  ///< Owns `committer.type` then.

  std::optional<std::string> expected_error;
  bool expects_no_rows = false;
  LoadOptions options;
  std::vector<std::string> notes;  ///< What the user should know about how the inputs were read.

  [[nodiscard]] bool is_read_by_program() const { return program && program->has_own_format; }
};

/// Reads a scenario and its tables, but for those whose rows are `given`. Throws `BadInput`.
[[nodiscard]] QueryScenario read_query(const ScenarioSource& source, const GivenRows& given = {});

[[nodiscard]] SystemRules rules_of(const QueryScenario& scenario,
                                   const properties::Properties& known = {});

}  // namespace revenant::scenarios
