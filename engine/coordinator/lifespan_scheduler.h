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
  LifespanScheduler(std::uint32_t units, std::size_t slots, PlacementPolicy& placement);

  void add_task(model::TaskNumber task, model::WorkerIndex worker);

  /// Gives a waiting lifespan to a task, if there are both.
  [[nodiscard]] std::optional<Assignment> assign_next();

  /// Frees the slot of an attempt that is running.
  void complete(const Assignment& assignment);

  /// Forgets `task`, and returns its unfinished attempts. Their units wait again, before all
  /// others.
  std::vector<Assignment> remove_task(model::TaskNumber task);

  [[nodiscard]] const std::map<model::Unit, Assignment>& running() const { return running_; }
  [[nodiscard]] bool has_tasks() const { return !tasks_.empty(); }
  [[nodiscard]] bool is_done() const { return waiting_.empty() && running_.empty(); }

 private:
  [[nodiscard]] std::vector<Candidate>::iterator find_task(model::TaskNumber task);

  std::size_t slots_;
  PlacementPolicy& placement_;
  std::vector<Candidate> tasks_;
  std::deque<model::Unit> waiting_;
  std::map<model::Unit, Assignment> running_;
  std::vector<std::uint32_t> attempts_made_;
};

/// How many tasks a job on `workers` workers may lose: fewer than `millionths` of them, as in
/// Presto, but never none.
[[nodiscard]] std::int64_t tolerated_task_losses(std::size_t workers, std::int64_t millionths);

}  // namespace revenant::engine
