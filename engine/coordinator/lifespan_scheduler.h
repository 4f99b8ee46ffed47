#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "engine/coordinator/placement.h"

namespace revenant::engine {

struct Assignment {
  model::TaskNumber task{};
  model::Unit unit{};
  model::AttemptNumber attempt{};
};

/// Which lifespan runs where, as a state machine without I/O. A waiting lifespan goes to any task
/// with a free slot, so one that never had work can take over from a lost one.
class LifespanScheduler {
 public:
  /// `slots` lifespans run in a task at a time; 0 is no limit. `placement` must outlive it.
  /// With `fixed_partitions`, unit i runs only in the task of partition i modulo that number.
  LifespanScheduler(std::uint32_t units, std::size_t slots, PlacementPolicy& placement,
                    std::uint32_t fixed_partitions = 0);

  void add_task(model::TaskNumber task, model::WorkerIndex worker, Partition partition = {});

  /// Gives a waiting lifespan to a task, if there are both.
  [[nodiscard]] std::optional<Assignment> assign_next();

  /// Frees the slot of an attempt that is running.
  void complete(const Assignment& assignment);

  /// Forgets `task`, and returns its unfinished attempts. Their units wait again, before all
  /// others.
  std::vector<Assignment> remove_task(model::TaskNumber task);

  /// Makes every unit wait, also those that are complete. None may be running.
  void run_all_again();

  [[nodiscard]] const std::map<model::Unit, Assignment>& running() const { return running_; }
  /// Whether a unit waits that a task of `partition` could run.
  [[nodiscard]] bool has_waiting(Partition partition) const {
    return !waiting_[sim::raw(partition) % waiting_.size()].empty();
  }
  [[nodiscard]] bool is_done() const { return incomplete_ == 0; }

 private:
  [[nodiscard]] std::vector<Candidate>::iterator find_task(model::TaskNumber task);

  std::size_t slots_;
  PlacementPolicy& placement_;
  std::vector<Candidate> tasks_;
  bool is_fixed_;
  std::vector<std::deque<model::Unit>> waiting_;  ///< One queue, or one for each fixed partition.
  std::size_t incomplete_ = 0;
  std::map<model::Unit, Assignment> running_;
  std::vector<std::uint32_t> attempts_made_;
};

}  // namespace revenant::engine
