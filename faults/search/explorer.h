#pragma once

#include <memory>
#include <string>
#include <vector>

#include "faults/workload/input.h"
#include "faults/workload/workload.h"

namespace revenant::faults {

/// A node of the exhaustive search: the decisions made so far, each a fault that strikes or a wait
/// that ends. Its children make one more, later in the run, so that no plan is reached twice.
struct Placement {
  Plan plan{};
  std::size_t next_point = 0;  ///< In the history's points: where the next decision may come first.
  bool on_commit_path = true;  ///< Whether every fault is at a store call or a commit message.
};

/// What stays the same in one search.
struct SearchSpace {
  Case base;  ///< Without faults.
  FaultSurface fault_surface;
  std::vector<FaultKind> kinds;
  sim::History fault_free;  ///< Recorded in full.
  bool prunes = true;       ///< Whether one placement stands for all that commute with it.

  /// A case without faults, and with all the time that its job may need.
  [[nodiscard]] static Case base_case(sim::Seed seed);

  /// Runs `workload` once, without faults, on the schedule of `seed`.
  [[nodiscard]] static SearchSpace of(const Workload& workload, sim::Seed seed);

  [[nodiscard]] Case case_of(const Placement& placement) const;
};

inline constexpr std::int64_t kLongestBurst = 4;

/// The children of `parent` that have one more fault, given its `run`, recorded in full. From the
/// second fault on they keep to the commit path.
[[nodiscard]] std::vector<Placement> next_strikes(const SearchSpace& space, const Placement& parent,
                                                  const Run& run);

/// Whether `fault` is a pause or a held call that has no end yet.
[[nodiscard]] bool is_open_wait(const Fault& fault);

/// The children of `parent` in which one of its open waits ends, given its `run`, recorded in full.
[[nodiscard]] std::vector<Placement> next_releases(const SearchSpace& space,
                                                   const Placement& parent, const Run& run);

/// The shapes of fault that the search tries, in words. It says nothing of any others.
[[nodiscard]] std::vector<std::string> search_bounds(const SearchSpace& space,
                                                     std::uint64_t schedules);

/// Whether the order of two calls can matter. Messages conflict if they go to the same host; store
/// calls if one writes, and both touch a path or what is under it.
[[nodiscard]] bool may_conflict(const sim::PassedPoint& first, const sim::PassedPoint& second);

}  // namespace revenant::faults
