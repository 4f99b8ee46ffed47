#pragma once

#include "faults/inject/fault_surface.h"
#include "faults/workload/trial.h"
#include "scenarios/spec/scenario_file.h"
#include "sim/storage/core/store_address.h"

namespace revenant::scenarios {

/// A run of a protocol that is not judged yet: see `properties::RunView`.
struct ProtocolRun {
  properties::Outcome outcome;
  std::vector<properties::Violation> reported{};
  properties::Judgements tables{};
};

/// What the shrinker may do with a protocol's scenario. See `faults::Input`. Any may be unset.
struct ProtocolInput {
  std::function<void(faults::Json&, sim::Seed)> pin{};
  std::function<std::vector<ScenarioEdit>(const faults::Json&)> edits{};
  std::function<std::size_t(const faults::Json&)> operations{};
};

/// A system under test that needs no tables and no query engine. Its runs have one store.
struct Protocol {
  std::string name;
  properties::Properties properties;  ///< Beside `live`, which every run can break.
  sim::Catalog<sim::Probe> probes;
  sim::Catalog<sim::Knob> knobs{};  ///< Beside those of the world.
  faults::FaultSurface fault_surface;
  /// Why a kind of fault cannot strike it, or nothing.
  std::function<std::string_view(faults::FaultKind)> obstacle_to = [](faults::FaultKind) {
    return "";
  };
  /// The properties are those that will be judged.
  std::function<ProtocolRun(faults::Trial&, sim::StoreKind, const properties::Properties&)>
      perform{};
  ProtocolInput input{};
};

}  // namespace revenant::scenarios
