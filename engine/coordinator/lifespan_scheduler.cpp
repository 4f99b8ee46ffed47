#include "engine/coordinator/lifespan_scheduler.h"

#include "sim/kernel/check.h"

namespace revenant::engine {

LifespanScheduler::LifespanScheduler(std::uint32_t units, std::size_t slots,
                                     PlacementPolicy& placement, std::uint32_t fixed_partitions)
    : slots_(slots == 0 ? SIZE_MAX : slots),
      placement_(placement),
      is_fixed_(fixed_partitions > 0),
      waiting_(std::max(1U, fixed_partitions)),
      attempts_made_(units) {
  run_all_again();
}

void LifespanScheduler::add_task(model::TaskNumber task, model::WorkerIndex worker,
                                 Partition partition) {
  tasks_.push_back({task, worker, partition});
}

void LifespanScheduler::run_all_again() {
  sim::check(running_.empty(), "units start over only once their tasks are gone");
  incomplete_ = attempts_made_.size();
  for (auto& queue : waiting_) queue.clear();
  for (std::uint32_t unit = 0; unit < incomplete_; ++unit)
    waiting_[unit % waiting_.size()].push_back(model::Unit{unit});
}

std::optional<Assignment> LifespanScheduler::assign_next() {
  if (running_.size() == incomplete_) return std::nullopt;
  std::vector<Candidate> candidates;
  std::copy_if(
      tasks_.begin(), tasks_.end(), std::back_inserter(candidates),
      [&](const Candidate& task) { return task.running < slots_ && has_waiting(task.partition); });
  if (candidates.empty()) return std::nullopt;
  if (is_fixed_) candidates.resize(1);
  auto& queue = waiting_[sim::raw(candidates.front().partition) % waiting_.size()];
  const model::Unit unit = queue.front();
  queue.pop_front();
  const model::TaskNumber task = placement_.place(unit, candidates);
  sim::check(find_task(task)->running++ < slots_,
             "a placement policy chooses among its candidates");
  return running_[unit] = {task, unit, model::AttemptNumber{attempts_made_[number(unit)]++}};
}

void LifespanScheduler::complete(const Assignment& assignment) {
  const auto entry = running_.extract(assignment.unit);
  sim::check(entry && entry.mapped().attempt == assignment.attempt,
             "only a running attempt completes");
  --find_task(assignment.task)->running;
  --incomplete_;
}

std::vector<Assignment> LifespanScheduler::remove_task(model::TaskNumber task) {
  tasks_.erase(find_task(task));
  std::vector<Assignment> unfinished;
  for (const auto& entry : running_) {
    if (entry.second.task == task) unfinished.push_back(entry.second);
  }
  for (std::size_t i = unfinished.size(); i-- > 0;) {
    const model::Unit lost = unfinished[i].unit;
    running_.erase(lost);
    waiting_[number(lost) % waiting_.size()].push_front(lost);
  }
  return unfinished;
}

std::vector<Candidate>::iterator LifespanScheduler::find_task(model::TaskNumber task) {
  const auto found = std::find_if(tasks_.begin(), tasks_.end(),
                                  [&](const Candidate& each) { return each.task == task; });
  sim::check(found != tasks_.end(), "the task is known to the scheduler");
  return found;
}

}  // namespace revenant::engine
