#pragma once

#include <functional>
#include <vector>

#include "faults/inject/fault_surface.h"
#include "faults/plan/case.h"
#include "properties/core/outcome.h"
#include "sim/cluster/call.h"
#include "sim/hooks/bug.h"
#include "sim/hooks/probe.h"

namespace revenant::faults {

/// A finished run.
struct Run {
  properties::Outcome outcome;
  Case replayable;                     ///< With its whole plan: running it gives the same digest.
  std::vector<std::size_t> unreached;  ///< Entries of a given plan that never struck, ascending.

  std::vector<std::size_t> unreleased{};  ///< Entries whose `until` had not come when calm did.

  std::size_t points_before_calm = 0;  ///< Faults can strike at the history's first so many.

  [[nodiscard]] const Plan& plan() const {
    static const Plan none;
    return replayable.plan ? *replayable.plan : none;
  }
};

/// What a workload's runs can show, listed before any of them.
struct Inventory {
  sim::Catalog<sim::Knob> knobs{};
  sim::Catalog<sim::Probe> probes{};
  std::vector<FaultKind> fault_kinds{};
  std::vector<std::string> properties{};  ///< Those that it judges, the most important first.
  sim::Catalog<sim::Bug> bugs{};          ///< Those that are on, and that each run can do without.
  Profile profile = Profile::swarm;
};

/// Ways to look into a run while it goes. But for the last, they do not change it.
struct RunHooks {
  /// Is shown the case in hand whenever that changes, for a run that may never return.
  std::function<void(const Case&)> on_case{};
  sim::EventId stop_at{};                                 ///< See `sim::Recorder::stop_at`.
  std::function<void(const sim::Call&)> on_store_call{};  ///< See `sim::Network::on_store_call`.
  bool wants_page_details = false;                        ///< See `properties::PageDetails`.
  /// Is called as simulated time passes and jobs are judged, so that a long run does not pass for
  /// hung.
  std::function<void()> on_progress{};
  const sim::Bug* without = nullptr;  ///< A planted bug to turn off.
};

/// All that sweeps, searches and replays know of the system under test. Runs do not affect each
/// other.
class Workload {
 public:
  virtual ~Workload() = default;

  [[nodiscard]] virtual const Inventory& inventory() const = 0;

  [[nodiscard]] virtual FaultSurface fault_surface_of(const Case& chosen) const = 0;

  /// The case that `seed` stands for. Choosing may take fault-free runs.
  [[nodiscard]] virtual Case choose(sim::Seed seed, const RunHooks& hooks = {}) const = 0;

  /// The same with an empty plan, and all the time that its job may need. It takes no run.
  [[nodiscard]] virtual Case choose_without_faults(sim::Seed seed) const = 0;

  /// Runs and judges a case. Throws if the code under test fails an assertion.
  [[nodiscard]] virtual Run run(const Case& chosen, sim::Recording recording,
                                const RunHooks& hooks = {}) const = 0;
};

}  // namespace revenant::faults
