#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sim/hooks/knob.h"

namespace revenant::engine {

/// Who may commit a task, what becomes of a lost attempt, and what a successor does.
enum class CommitPolicy : std::uint8_t {
  /// Every attempt commits unasked. Lost ones are aborted at the end. A successor only settles.
  presto,
  /// An attempt asks once, and the first to ask may commit until it is lost. Nobody aborts a lost
  /// one. A successor only settles.
  spark,
  /// The same, but an attempt keeps asking, and a lost one is aborted before the next may commit.
  /// The coordinator heeds its heartbeat and marks its job commit, and a successor may run the job
  /// again.
  mapreduce,
};

inline constexpr std::array<std::string_view, 3> kPolicyNames{"presto", "spark", "mapreduce"};

[[nodiscard]] constexpr bool needs_permission(CommitPolicy policy) {
  return policy != CommitPolicy::presto;
}

/// Whether any unit can be tried again whatever the plan, with shuffles between the stages.
[[nodiscard]] constexpr bool retries_every_task(CommitPolicy policy) {
  return policy != CommitPolicy::presto;
}

/// `spark.task.maxFailures` and `mapreduce.map.maxattempts`: the failure that fails the job.
inline constexpr std::int64_t kMostTaskFailures = 4;

/// The options of a policy that the swarm chooses unless a scenario does.
namespace policy_knobs {

inline sim::Catalog<sim::Knob> all;

inline const sim::Knob speculation(
    all,
    {.name = "policy.speculation",
     .unit = sim::KnobUnit::on_off,
     .swarm = {1},
     .one_seed_in = 4,
     .meaning = "Start a second attempt of a lifespan that straggles in a recoverable stage."});

inline const sim::Knob straggler_after(
    all, {.name = "policy.straggler_after",
          .unit = sim::KnobUnit::duration,
          .standard = sim::kSecond,
          .least = 10 * sim::kMillisecond,
          .most = 3600 * sim::kSecond,
          .meaning = "The least that an attempt runs before it counts as a straggler."});

}  // namespace policy_knobs

}  // namespace revenant::engine
