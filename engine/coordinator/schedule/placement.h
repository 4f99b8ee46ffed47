#pragma once

#include <algorithm>
#include <span>

#include "engine/messages/task_messages.h"
#include "model/table/relation.h"

namespace revenant::engine {

/// A task with a free slot.
struct Candidate {
  model::TaskNumber task{};
  model::NodeKey node{};
  Partition partition{};
  std::size_t running = 0;
  bool is_leaving = false;
};

/// Decides where a lifespan runs.
class PlacementPolicy {
 public:
  virtual ~PlacementPolicy() = default;

  /// One of `candidates`, which is never empty.
  [[nodiscard]] virtual model::TaskNumber place(model::Unit unit,
                                                std::span<const Candidate> candidates) = 0;
};

/// Deals lifespans round robin at first, and later to whichever task has the fewest.
class LeastLoaded final : public PlacementPolicy {
 public:
  model::TaskNumber place(model::Unit /*unit*/, std::span<const Candidate> candidates) override {
    return std::min_element(
               candidates.begin(), candidates.end(),
               [](const Candidate& a, const Candidate& b) { return a.running < b.running; })
        ->task;
  }
};

}  // namespace revenant::engine
