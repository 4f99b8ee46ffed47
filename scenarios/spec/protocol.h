#pragma once

#include "faults/workload/simulated_workload.h"
#include "properties/core/panel.h"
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
  faults::Terrain terrain;
  /// Why a kind of fault cannot strike it, or nothing.
  std::function<std::string_view(faults::FaultKind)> obstacle_to = [](faults::FaultKind) {
    return "";
  };
  std::function<ProtocolRun(faults::Trial&, sim::StoreKind)> perform{};
};

class ProtocolWorkload final : public faults::SimulatedWorkload {
 public:
  ProtocolWorkload(Protocol protocol, sim::StoreKind store, properties::Properties checked,
                   faults::Regime regime, faults::Vocabulary vocabulary)
      : SimulatedWorkload(std::move(regime), std::move(vocabulary)),
        protocol_(std::move(protocol)),
        store_(store),
        checked_(std::move(checked)) {}

 private:
  [[nodiscard]] faults::Terrain terrain(const sim::KnobValues& /*knobs*/) const override {
    faults::Terrain ground = protocol_.terrain;
    ground.store_timeout = capabilities(store_).call_timeout;
    return ground;
  }

  [[nodiscard]] properties::Outcome perform(faults::Trial& trial) const override {
    ProtocolRun run = protocol_.perform(trial, store_);
    // A replay tells of the first violation, so they keep the order in which they were reported.
    properties::Properties in_order = checked_;
    std::ranges::stable_sort(in_order, {}, [&](const properties::Property& property) {
      return std::ranges::find(run.reported, property.name, &properties::Violation::property);
    });
    judge_run({run.outcome, nullptr, &run.sampled, run.reported}, in_order, run.outcome);
    return std::move(run.outcome);
  }

  Protocol protocol_;
  sim::StoreKind store_;
  properties::Properties checked_;
};

}  // namespace revenant::scenarios
