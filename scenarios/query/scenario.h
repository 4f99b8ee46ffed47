#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/commit/committer.h"
#include "faults/plan/json_value.h"
#include "faults/search/simulated_workload.h"
#include "model/sql/logical_plan.h"
#include "model/table/layout.h"
#include "properties/panel.h"

namespace revenant::scenarios {

/// What scenarios may name. It must outlive them.
struct Registry {
  engine::Committers committers;
  properties::Properties properties;

  [[nodiscard]] static Registry built_in();
};

/// A scenario that was read and found valid. docs/scenarios.md describes its keys.
struct Scenario {
  std::vector<model::TableInfo> catalog;
  std::map<std::string, model::Table> tables;
  model::Statement statement;
  std::size_t workers = 4;
  sim::StoreKind store = sim::StoreKind::s3;
  engine::CommitterChoice committer;
  faults::Regime regime;
  properties::Properties checked;
  std::vector<std::string> expected_violations;
  std::optional<std::string> expected_error;
  std::vector<std::filesystem::path> input_files;
  std::vector<std::string> notes;  ///< What the user should know about how the inputs were read.
};

/// Reads a scenario and its tables, whose paths are relative to `folder`. Throws `BadInput`.
[[nodiscard]] Scenario read_scenario(const faults::JsonValue& root,
                                     const std::filesystem::path& folder, const Registry& registry);

/// The knobs that the key `knobs` can pin.
[[nodiscard]] sim::Catalog<sim::Knob> limit_knobs();

}  // namespace revenant::scenarios
