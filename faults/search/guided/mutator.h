#pragma once

#include <functional>

#include "faults/search/guided/behaviours.h"
#include "sim/kernel/random.h"

namespace revenant::faults {

/// A run that others are derived from. It is recorded in full, and all its faults have struck.
struct Parent {
  const Workload& workload;
  const Run& run;
  const FaultSurface& surface;
  const Behaviours& behaviours;
};

/// Derives cases from runs. It remembers where it has aimed, and prefers what it has not tried.
class Mutator {
 public:
  explicit Mutator(sim::Seed seed) : random_(seed, "mutations") {}

  /// A case that differs from the parent's in one way. A `tolerable` one stays tolerable.
  [[nodiscard]] Case child_of(const Parent& parent);

 private:
  using Filter = std::function<bool(std::size_t point)>;

  /// A point, and the behaviour for which it was drawn.
  struct Aim {
    std::size_t point = 0;
    Behaviour behaviour{};
  };

  /// Each of these changes `child`, or returns false. The first four are in fault_mutations.cpp.
  bool add_fault(const Parent& parent, Case& child);
  bool move_end(const Parent& parent, std::size_t entry, Case& child);
  bool repeat_fault(Plan& plan, std::size_t entry);
  bool choose_victim(const Parent& parent, const sim::PassedPoint& point, Fault& fault);
  bool change_knobs(const Parent& parent, Case& child);
  bool mutate(const Parent& parent, Case& child);

  /// One of the points from `first` on that `allows`, by how seldom its like was tried for this
  /// `purpose`. Like points count as one, so a commit is hit as often as all the reads.
  [[nodiscard]] std::optional<Aim> aim(const Parent& parent, std::size_t first,
                                       std::uint64_t purpose, const Filter& allows = {});

  sim::Random random_;
  BehaviourCounts tries_;
  BehaviourCounts like_points_;  ///< Zero between draws.
};

}  // namespace revenant::faults
