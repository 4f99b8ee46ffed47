#pragma once

#include "engine/commit/committer.h"
#include "faults/workload/simulated_workload.h"
#include "model/csv/writer.h"
#include "scenarios/spec/protocol.h"
#include "scenarios/spec/system.h"

namespace revenant::scenarios {

struct Registry;

/// The keys that all scenarios have. docs/scenarios.md describes them.
struct SharedKeys {
  sim::StoreKind store = sim::StoreKind::s3;
  faults::RunConfig run_config;
  properties::Properties checked;
  std::vector<std::string> expected_violations;
  bool names_checked = false;  ///< The file lists the properties, and so asks for each.
};

/// A scenario that was read and found valid.
struct Scenario : SharedKeys {
  std::shared_ptr<const System> system;
};

/// What a command, and not the file, says of a scenario.
struct LoadOptions {
  bool keys_only = false;          ///< Its data is not read, and it gives no workload.
  bool draws_every_fault = false;  ///< Whatever its own profile is.
  std::uint64_t calibration_runs = faults::RunConfig{}.calibration_runs;
  bool exports_tables = true;  ///< These four are about the files that its runs offer.
  bool exports_rows = true;    ///< If not, the tables are known, and no run writes them out.
  bool exports_cache_trace = false;
  model::Formulas formulas = model::Formulas::as_text;
};

struct ScenarioSource {
  faults::JsonValue root;
  std::filesystem::path folder;  ///< What its paths are relative to.
  const Registry& registry;
  LoadOptions options{};
};

/// One kind of system, with the reader of its scenarios.
struct SystemKind {
  bool (*is_described_by)(const faults::JsonValue& root);
  Scenario (*read)(const ScenarioSource& source);
};

/// What scenarios may name. It must outlive them.
struct Registry {
  std::vector<SystemKind> systems;  ///< The first that a scenario describes reads it.
  engine::Committers committers;
  properties::Properties properties;
  std::vector<Protocol> protocols{};

  [[nodiscard]] static Registry built_in();
};

/// Throws `BadInput`.
[[nodiscard]] Scenario read_scenario(const ScenarioSource& source);

/// The knobs that every system has, those that the key `knobs` can pin for the engine, and all that
/// a case can choose.
[[nodiscard]] sim::Catalog<sim::Knob> world_knobs();
[[nodiscard]] sim::Catalog<sim::Knob> limit_knobs();
[[nodiscard]] sim::Catalog<sim::Knob> every_knob();

}  // namespace revenant::scenarios
