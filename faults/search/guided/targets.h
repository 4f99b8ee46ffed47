#pragma once

#include <functional>

#include "faults/search/guided/attack.h"
#include "faults/search/guided/behaviours.h"
#include "faults/search/guided/weighted_draw.h"

namespace revenant::faults {

/// A run that others are derived from. It is recorded in full, and all its faults have struck.
struct Parent {
  const Workload& workload;
  const Run& run;
  const FaultSurface& surface;
  const Behaviours& behaviours;

  [[nodiscard]] const sim::PassedPoint& point(std::size_t position) const {
    return run.outcome.history.points[position];
  }

  /// The position of the point at which one of its faults has struck.
  [[nodiscard]] std::size_t position_of(const Fault& fault) const;

  /// Whether a fault of this kind may be added, and can strike.
  [[nodiscard]] bool admits(FaultKind kind) const;
};

/// Something to try at a point: an attack, or the end of a fault.
struct Target {
  std::size_t point = 0;
  const Attack* attack = nullptr;
  Behaviour call{};  ///< Its tries are counted under this, and under the narrower `view`.
  Behaviour view{};
  std::uint64_t worth = 0;  ///< Its share, divided by how often it has been tried.
};

/// Counts what has been tried at each kind of point, and prefers what has been tried least. Like
/// points count as one, so a commit is hit as often as all the reads.
class Targets {
 public:
  using Filter = std::function<bool(std::size_t point)>;

  /// The attacks on the parent's points from `first` on that `allows`: all, or `only` one.
  [[nodiscard]] WeightedDraw<Target> of_attacks(const Parent& parent, std::size_t first,
                                                const Filter& allows, sim::Random& random,
                                                const Attack* only = nullptr);

  /// The same points, as ends of the fault that struck just before `first`.
  [[nodiscard]] WeightedDraw<Target> of_ends(const Parent& parent, const Fault& fault,
                                             std::size_t first, const Filter& allows,
                                             sim::Random& random);

  /// A try that never struck counts for less, but it counts, or it would be made for ever.
  void count(const Target& target, bool has_struck) {
    quarter_tries_[target.call] += has_struck ? 4 : 1;
    quarter_tries_[target.view] += has_struck ? 4 : 1;
  }

 private:
  struct Sample {
    std::size_t point;
    Behaviour behaviour;
    std::uint32_t like_points = 1;
  };

  [[nodiscard]] std::vector<Sample> one_of_each(const Parent& parent, std::size_t first,
                                                const Filter& allows, sim::Random& random);
  void offer(Target target, std::uint64_t share, WeightedDraw<Target>& draw);

  BehaviourCounts quarter_tries_;
  BehaviourCounts sample_of_;  ///< Its position plus one. Zero between calls.
};

}  // namespace revenant::faults
