#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/coordinator/schedule/placement.h"

namespace revenant::engine {

struct Assignment {
  model::TaskNumber task{};
  model::Unit unit{};
  model::AttemptNumber attempt{};
  bool is_stolen = false;
};

/// Which lifespan runs where, as a state machine without I/O. A waiting lifespan goes to any task
/// with a free slot, so one that never had work can take over from a lost one.
class LifespanScheduler {
 public:
  /// `slots` lifespans run in a task at a time; 0 is no limit. `placement` must outlive it.
  /// With `fixed_partitions`, unit i runs only in the task of partition i modulo that number.
  LifespanScheduler(std::uint32_t units, std::size_t slots, PlacementPolicy& placement,
                    std::uint32_t fixed_partitions = 0);

  /// Unit i waits for the node that owns partition i of `relation`. With `may_steal`, a task that
  /// has nothing to do takes one from the longest queue. Not for fixed partitions.
  void prefer_owners(std::string relation, bool may_steal);

  void add_task(model::TaskNumber task, model::NodeKey node, Partition partition = {});

  /// The task gets no further lifespan that one which stays could run.
  void mark_leaving(model::TaskNumber task) { find_task(task)->is_leaving = true; }

  /// Gives a waiting lifespan to a task, if there are both.
  [[nodiscard]] std::optional<Assignment> assign_next();

  /// Gives the lifespan of `straggler` to another node as well, if one has a free slot and no
  /// other attempt of it runs or has completed.
  [[nodiscard]] std::optional<Assignment> assign_twin(const Assignment& straggler);

  /// Frees the slot of an attempt that is running. Its unit is complete, though a twin may run on.
  void complete(const Assignment& assignment);

  /// Frees the slot of an attempt that has ended without output. Returns whether its unit waits
  /// again, before all others; it does unless it is complete or has a twin running.
  bool withdraw(const Assignment& assignment);

  /// Counts a waiting unit as complete.
  void skip(model::Unit unit);

  /// Forgets `task`, and withdraws and returns its unfinished attempts.
  std::vector<Assignment> remove_task(model::TaskNumber task);

  /// Makes every unit wait, also those that are complete. None may be running.
  void run_all_again();

  [[nodiscard]] const std::multimap<model::Unit, Assignment>& running() const { return running_; }
  [[nodiscard]] bool is_complete(model::Unit unit) const { return is_complete_[number(unit)]; }
  [[nodiscard]] bool is_waiting(model::Unit unit) const {
    return !is_complete_[number(unit)] && !running_.contains(unit);
  }
  /// Whether a unit waits that a task of `partition` could run.
  [[nodiscard]] bool has_waiting(Partition partition) const {
    return is_fixed_ ? !waiting_[sim::raw(partition) % waiting_.size()].empty()
                     : waiting_count_ > 0;
  }
  [[nodiscard]] bool is_done() const { return incomplete_ == 0; }

 private:
  [[nodiscard]] std::vector<Candidate>::iterator find_task(model::TaskNumber task);
  [[nodiscard]] std::deque<model::Unit>& queue_of(model::Unit unit) {
    return waiting_[owners_.empty() ? number(unit) % waiting_.size()
                                    : owner_of(*relation_, model::Bucket{number(unit)}, owners_)];
  }
  /// The tasks that may get lifespans, with or without a free slot.
  [[nodiscard]] std::vector<Candidate> open_tasks() const;
  void deal_to_owners(const std::vector<Candidate>& open);
  [[nodiscard]] std::optional<Assignment> assign_to_owner(std::vector<Candidate> open);
  Assignment assign_first_of(std::deque<model::Unit>& queue,
                             const std::vector<Candidate>& candidates);
  Assignment assign(model::Unit unit, const std::vector<Candidate>& candidates);
  void mark_complete(model::Unit unit);

  std::size_t slots_;
  PlacementPolicy& placement_;
  std::vector<Candidate> tasks_;
  bool is_fixed_;
  std::optional<std::string> relation_;
  bool may_steal_ = false;
  std::vector<model::NodeKey> owners_;
  /// One queue, or one for each fixed partition, or for each of `owners_`.
  std::vector<std::deque<model::Unit>> waiting_;
  std::size_t incomplete_ = 0;
  std::size_t waiting_count_ = 0;
  std::vector<bool> is_complete_;
  std::multimap<model::Unit, Assignment> running_;
  std::vector<std::uint32_t> attempts_made_;
};

}  // namespace revenant::engine
