#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

#include "faults/plan/fault.h"
#include "sim/hooks/knob.h"

namespace revenant::faults {

enum class Profile : std::uint8_t { none, tolerable, swarm, plan, mtbf };

inline constexpr std::array<std::string_view, 5> kProfileNames{"none", "tolerable", "swarm", "plan",
                                                               "mtbf"};

/// Whether a job must survive every fault of `profile`.
[[nodiscard]] constexpr bool demands_success(Profile profile) {
  return profile == Profile::none || profile == Profile::tolerable;
}

/// Everything, beside the workload, that decides a run.
struct Case {
  sim::Seed seed{};
  Profile profile = Profile::none;
  sim::KnobValues knobs{};  ///< Those that the scenario left open.
  sim::Instant calm{};      ///< Faults stop now, or when the job ends if that is earlier.
  std::optional<Plan>
      plan{};  ///< If absent, the profile draws faults from the seed as the run goes.
};

/// Ten minutes, after every duration that `plan` states: the calm of a plan that names none.
[[nodiscard]] inline sim::Instant default_calm(const Plan& plan) {
  sim::Instant calm{std::chrono::minutes(10)};
  for (const Fault& fault : plan) {
    calm += fault.until.after.value_or(sim::Duration{});
    if (fault.then) calm += fault.then->until.after.value_or(sim::Duration{});
  }
  return std::min(calm, sim::Instant{sim::kLongestDuration});
}

}  // namespace revenant::faults
