#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/commit/committer.h"
#include "engine/planner/job_plan.h"
#include "faults/input/json_value.h"
#include "model/csv/writer.h"
#include "properties/core/panel.h"
#include "scenarios/programs/process/program_spec.h"
#include "scenarios/query/load/rosters.h"
#include "scenarios/query/load/table_reader.h"
#include "scenarios/spec/protocol.h"

namespace revenant::scenarios {

/// What scenarios may name. It must outlive them.
struct Registry {
  engine::Committers committers;
  properties::Properties properties;
  std::vector<Protocol> protocols{};

  [[nodiscard]] static Registry built_in();
};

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

/// A scenario that was read and found valid. docs/scenarios.md describes its keys.
struct Scenario {
  std::map<std::string, LoadedTable> tables;
  model::Catalog catalog;  ///< Those, and the tables that the jobs create.
  std::vector<Job> jobs;
  std::optional<Job> second_job;  ///< The first again, into a neighbour: the fault `second-job`.
  std::map<std::size_t, Interlude> interludes;  ///< By the step that they come before.
  ClusterSize cluster;
  std::size_t fewest_nodes = 0;  ///< That a running cluster is planned to have.
  bool has_relations = false;
  bool is_elastic =
      false;  ///< It has relations, or says something of nodes: faults may change them.
  sim::StoreKind store = sim::StoreKind::s3;
  engine::CommitterChoice committer;
  std::shared_ptr<const ProgramSpec> program;  ///< If the committer is a command.
  std::shared_ptr<const engine::CommitterType> program_committer;  ///< Owns `committer.type` then.
  /// What runs in place of the engine. There is then no table, job or committer.
  std::optional<Protocol> protocol;
  faults::Regime regime;
  properties::Properties checked;
  std::vector<std::string> expected_violations;
  std::optional<std::string> expected_error;
  bool expects_no_rows = false;
  bool names_checked = false;  ///< The file lists the properties, and so asks for each.
  bool exports_tables = true;  ///< These three are not the file's to say: see `Exports`.
  bool exports_cache_trace = false;
  model::Formulas exported_formulas = model::Formulas::as_text;
  std::vector<std::string> notes;  ///< What the user should know about how the inputs were read.

  [[nodiscard]] bool is_judged_by_samples() const { return program && program->has_own_format; }
};

/// What each job of `scenario` is told to delete.
[[nodiscard]] inline engine::Replaces replaces_of(const Scenario& scenario) {
  const auto conflict = scenario.committer.options.find("conflict");
  return conflict != scenario.committer.options.end() && conflict->second == "replace"
             ? scenario.committer.type->traits.replaces
             : engine::Replaces::nothing;
}

/// The one of `known` that has the `name`, which is that of a `what`. Throws `BadInput`.
template <class Named>
const Named& named(const faults::JsonValue& name, std::string_view what,
                   const std::vector<Named>& known) {
  faults::JsonValue::Names names;
  for (const Named& each : known) names.push_back(each.name);
  return known[name.one_of(what, names)];
}

/// Reads a scenario and its tables, whose paths are relative to `folder`. Throws `BadInput`.
[[nodiscard]] Scenario read_scenario(const faults::JsonValue& root,
                                     const std::filesystem::path& folder, const Registry& registry,
                                     const GivenRows& given = {});

/// Reads all of it but its tables and statements.
[[nodiscard]] Scenario read_regime(const faults::JsonValue& root, const Registry& registry,
                                   const std::filesystem::path& folder = {});

/// The knobs that the key `knobs` can pin.
[[nodiscard]] sim::Catalog<sim::Knob> limit_knobs();

/// All that a case can choose.
[[nodiscard]] sim::Catalog<sim::Knob> every_knob();

/// Those of `limit_knobs` that are not the engine's.
[[nodiscard]] sim::Catalog<sim::Knob> world_knobs();

}  // namespace revenant::scenarios
