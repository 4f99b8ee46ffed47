#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "faults/inject/fault_surface.h"
#include "faults/plan/case.h"
#include "faults/plan/fault.h"
#include "sim/kernel/random.h"

namespace revenant::faults {

namespace swarm_knobs {

inline sim::Catalog<sim::Knob> all;
inline const sim::Knob uniform(all,
                               {.name = "swarm.uniform",
                                .unit = sim::KnobUnit::on_off,
                                .meaning = "Every seed has every kind of fault at one rate, at any "
                                           "point alike: a baseline for the search."});

}  // namespace swarm_knobs

/// How hard one kind of fault is pressed in one run.
struct FaultRate {
  FaultKind kind{};
  std::uint64_t quarters = 0;  ///< The faults to expect in a run of usual length, in quarters.
  std::int64_t most = 0;
};

/// The subset of faults and victims that one seed works with.
struct SwarmConfig {
  bool tolerable = false;
  bool is_uniform = false;               ///< No point is favoured, and no wait ends at one.
  std::uint64_t store_write_weight = 0;  ///< Against 3 for other calls and 1 for background ones.
  std::uint64_t commit_factor = 1;       ///< By which a conditional write weighs more than another.
  std::vector<FaultRate> fault_rates{};
  std::vector<std::string> victim_roles{};
  std::vector<FaultKind> must_strike{};  ///< One of these does, unless another fault has before.
};

/// Whether `profile` ever draws `kind`.
[[nodiscard]] bool draws(Profile profile, FaultKind kind);

/// Whether `kind` can make others give its victim up.
[[nodiscard]] bool can_lose_host(FaultKind kind);

[[nodiscard]] SwarmConfig choose_swarm(sim::Seed seed, Profile profile,
                                       std::span<const FaultKind> kinds,
                                       const FaultSurface& fault_surface);

/// About as many faults as that gives on average, without any aim.
[[nodiscard]] SwarmConfig uniform_swarm(Profile profile, std::span<const FaultKind> kinds,
                                        const FaultSurface& fault_surface);

/// When a seed's faults stop, for a job that takes `fault_free` without them.
[[nodiscard]] sim::Instant choose_calm(sim::Seed seed, sim::Duration fault_free,
                                       const FaultSurface& fault_surface,
                                       bool may_come_early = true);

/// A seed's value for a knob that the scenario left open.
[[nodiscard]] std::int64_t choose_knob(sim::Seed seed, const sim::Knob& knob);

/// Draws how long and how strong `fault` is, given its kind. A `tolerable` one stays within
/// `fault_surface.tolerance`. An end that is left unstated may be generated later.
void shape_fault(Fault& fault, std::string_view victim_role, sim::Random& random,
                 const FaultSurface& fault_surface, bool tolerable);

}  // namespace revenant::faults
