#pragma once

#include <array>
#include <vector>

#include "faults/workload/workload.h"

namespace revenant::faults {

/// The hash of something that a run did, without the names and numbers that differ between like
/// runs. All are read off the history, so any system under test has them.
enum class Behaviour : std::uint32_t {};

/// What the guided search makes of one run.
struct Behaviours {
  /// The ways to tell points apart: by the step that led to them, by their host's latest news, and
  /// by the last probe that the run had hit.
  static constexpr std::size_t kViews = 3;

  /// Each call with the outcome of the one before it in its scope, and each probe. These repeat.
  std::vector<Behaviour> steps;

  std::vector<Behaviour> probes;

  struct AtPoint {
    Behaviour call{};  ///< Its operation and moment, in its kind of scope.
    std::array<Behaviour, kViews> views{};
  };

  /// For each point before calm.
  std::vector<AtPoint> at_points;

  /// `run` must be recorded in full.
  [[nodiscard]] static Behaviours of(const Run& run, const FaultSurface& surface);

  [[nodiscard]] static Behaviour of_probe(std::string_view name);
};

/// A count for each behaviour. It is of fixed size, so a few share theirs.
class BehaviourCounts {
 public:
  std::uint32_t& operator[](Behaviour behaviour) { return counts_[sim::raw(behaviour) % kSize]; }

 private:
  static constexpr std::size_t kSize = 1U << 18U;
  std::vector<std::uint32_t> counts_ = std::vector<std::uint32_t>(kSize);
};

/// `behaviour` in the circumstance `detail`.
[[nodiscard]] constexpr Behaviour with(Behaviour behaviour, std::uint64_t detail) {
  return static_cast<Behaviour>(sim::mix(sim::raw(behaviour), detail));
}

}  // namespace revenant::faults
