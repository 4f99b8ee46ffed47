#pragma once

#include "faults/search/guided/targets.h"
#include "sim/kernel/random.h"

namespace revenant::faults {

/// Derives cases from runs. It remembers where it has aimed, and prefers what it has not tried.
class Mutator {
 public:
  struct Child {
    Case run;
    std::uint64_t worth = 0;  ///< The sum over its targets. It falls as they are tried more often.
  };

  explicit Mutator(sim::Seed seed) : random_(seed, "mutations") {}

  /// A case that differs from the parent's in one way. A `tolerable` one stays tolerable.
  [[nodiscard]] Child child_of(const Parent& parent);

  /// Counts the tries of the last child. `struck` is what became of its plan.
  void count_tries(const Plan& struck);

  /// The last child will not be run.
  void forget_child() { aims_.clear(); }

 private:
  /// Each of these changes `child`, or returns false. The first three are in fault_mutations.cpp.
  bool add_faults(const Parent& parent, Case& child);
  bool add_volley(const Parent& parent, Case& child);
  void add_partner(const Parent& parent, const Target& first, Case& child);
  bool move_end(const Parent& parent, Fault& fault);
  bool change_knobs(const Parent& parent, Case& child);
  bool mutate(const Parent& parent, Case& child);

  sim::Random random_;
  Targets targets_;
  std::vector<std::pair<Target, Fault>> aims_;  ///< Of the last child.
};

}  // namespace revenant::faults
