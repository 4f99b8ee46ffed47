#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/commit/committer.h"
#include "engine/planner/job_plan.h"
#include "faults/plan/json_value.h"
#include "faults/search/simulated_workload.h"
#include "properties/panel.h"
#include "scenarios/query/table_reader.h"

namespace revenant::scenarios {

/// What scenarios may name. It must outlive them.
struct Registry {
  engine::Committers committers;
  properties::Properties properties;

  [[nodiscard]] static Registry built_in();
};

struct Job {
  model::Statement statement;
  std::shared_ptr<const engine::JobPlan> plan;
};

/// A scenario that was read and found valid. docs/scenarios.md describes its keys.
struct Scenario {
  std::map<std::string, LoadedTable> tables;
  model::Catalog catalog;  ///< Those, and the tables that the jobs create.
  std::vector<Job> jobs;
  std::size_t workers = 4;
  sim::StoreKind store = sim::StoreKind::s3;
  engine::CommitterChoice committer;
  faults::Regime regime;
  properties::Properties checked;
  std::vector<std::string> expected_violations;
  std::optional<std::string> expected_error;
  std::vector<std::string> notes;  ///< What the user should know about how the inputs were read.
};

/// Reads a scenario and its tables, whose paths are relative to `folder`. Throws `BadInput`.
[[nodiscard]] Scenario read_scenario(const faults::JsonValue& root,
                                     const std::filesystem::path& folder, const Registry& registry,
                                     const GivenRows& given = {});

/// Reads all of it but its tables and statements.
[[nodiscard]] Scenario read_regime(const faults::JsonValue& root, const Registry& registry);

/// The knobs that the key `knobs` can pin.
[[nodiscard]] sim::Catalog<sim::Knob> limit_knobs();

}  // namespace revenant::scenarios
