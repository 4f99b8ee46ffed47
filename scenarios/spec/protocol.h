#pragma once

#include "faults/inject/fault_surface.h"
#include "faults/workload/trial.h"
#include "properties/history/sampled_writes.h"
#include "sim/storage/core/store_address.h"

namespace revenant::scenarios {

/// A run of a protocol that is not judged yet: see `properties::RunView`.
struct ProtocolRun {
  properties::Outcome outcome;
  std::vector<properties::Violation> reported{};
  std::vector<properties::SampledTable> sampled{};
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
  std::function<ProtocolRun(faults::Trial&, sim::StoreKind)> perform{};
  std::string
      size_key{};  ///< A JSON pointer to a count in the scenario that the shrinker may lower.
};

}  // namespace revenant::scenarios
