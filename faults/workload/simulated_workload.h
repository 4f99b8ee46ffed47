#pragma once

#include <optional>

#include "faults/inject/calibration.h"
#include "faults/inject/fault_surface.h"
#include "faults/inject/host_failures.h"
#include "faults/workload/trial.h"
#include "faults/workload/workload.h"

namespace revenant::faults {

/// What a scenario says about its runs. The seed chooses the rest.
struct RunConfig {
  Profile profile = Profile::swarm;
  Plan plan{};                         ///< For `Profile::plan`.
  std::optional<sim::Instant> calm{};  ///< For `Profile::plan`.
  sim::KnobValues pinned{};
  std::optional<std::vector<FaultKind>> only_kinds{};  ///< Narrows what the profile draws.
  /// Runs without faults that set the rates. One will do for one seed.
  std::uint64_t calibration_runs = 3;
  FailureRate failure_rate{};  ///< For `Profile::mtbf`.
};

/// A workload that runs in a `sim::World`. It supplies the profiles, and a subclass the system.
class SimulatedWorkload : public Workload {
 public:
  SimulatedWorkload(RunConfig run_config, Inventory inventory);

  [[nodiscard]] const Inventory& inventory() const final { return inventory_; }
  [[nodiscard]] FaultSurface fault_surface_of(const Case& chosen) const final {
    return fault_surface(with_pinned(chosen.knobs));
  }
  [[nodiscard]] Case choose(sim::Seed seed, const RunHooks& hooks = {}) const final;
  [[nodiscard]] Run run(const Case& chosen, sim::Recording recording,
                        const RunHooks& hooks = {}) const final;
  [[nodiscard]] Case choose_without_faults(sim::Seed seed) const final;

 protected:
  [[nodiscard]] virtual FaultSurface fault_surface(const sim::KnobValues& knobs) const = 0;

  /// Builds the system in the trial's world, takes it through its phases, and judges it.
  [[nodiscard]] virtual properties::Outcome perform(Trial& trial) const = 0;

  /// The least value that the swarm may give `knob`, so that large data stays affordable.
  [[nodiscard]] virtual std::int64_t floor_of(const sim::Knob& knob) const { return knob.least; }

 private:
  [[nodiscard]] Run run_once(const Case& chosen, sim::Recording recording,
                             const RunHooks& hooks) const;
  [[nodiscard]] sim::KnobValues choose_knobs(sim::Seed seed) const;
  [[nodiscard]] sim::KnobValues with_pinned(sim::KnobValues chosen) const;
  [[nodiscard]] std::unique_ptr<FaultGenerator> fault_generator_for(
      sim::World& world, Profile profile, const FaultSurface& surface) const;
  [[nodiscard]] const Calibration& calibration(const RunHooks& hooks = {}) const;

  Trial::Spans run_fault_free(sim::Seed seed, const sim::KnobValues& knobs,
                              Calibration* calibration, const RunHooks& hooks = {}) const;

  RunConfig run_config_;
  Inventory inventory_;
  /// Depends on the scenario alone. It is taken on first use, in the process that runs seeds,
  /// because it runs the code under test.
  mutable std::optional<Calibration> calibration_;
};

}  // namespace revenant::faults
