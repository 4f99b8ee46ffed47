#include "engine/coordinator/lifespan_scheduler.h"

#include "sim/hooks/knob.h"
#include "sim/kernel/check.h"

namespace revenant::engine {

LifespanScheduler::LifespanScheduler(std::uint32_t units, std::size_t slots,
                                     PlacementPolicy& placement)
    : slots_(slots == 0 ? SIZE_MAX : slots), placement_(placement), attempts_made_(units) {
  for (std::uint32_t unit = 0; unit < units; ++unit) waiting_.push_back(model::Unit{unit});
}

void LifespanScheduler::add_task(model::TaskNumber task, model::WorkerIndex worker) {
  tasks_.push_back({task, worker});
}

std::optional<Assignment> LifespanScheduler::assign_next() {
  if (waiting_.empty()) return std::nullopt;
  std::vector<Candidate> candidates;
  std::copy_if(tasks_.begin(), tasks_.end(), std::back_inserter(candidates),
               [&](const Candidate& task) { return task.running < slots_; });
  if (candidates.empty()) return std::nullopt;
  const model::Unit unit = waiting_.front();
  waiting_.pop_front();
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
}

std::vector<Assignment> LifespanScheduler::remove_task(model::TaskNumber task) {
  tasks_.erase(find_task(task));
  std::vector<Assignment> unfinished;
  for (const auto& entry : running_) {
    if (entry.second.task == task) unfinished.push_back(entry.second);
  }
  auto place = waiting_.begin();
  for (const Assignment& lost : unfinished) {
    running_.erase(lost.unit);
    place = std::next(waiting_.insert(place, lost.unit));
  }
  return unfinished;
}

std::vector<Candidate>::iterator LifespanScheduler::find_task(model::TaskNumber task) {
  const auto found = std::find_if(tasks_.begin(), tasks_.end(),
                                  [&](const Candidate& each) { return each.task == task; });
  sim::check(found != tasks_.end(), "the task is known to the scheduler");
  return found;
}

std::int64_t tolerated_task_losses(std::size_t workers, std::int64_t millionths) {
  return std::max<std::int64_t>(
      1, (static_cast<std::int64_t>(workers) * millionths - 1) / sim::kWhole);
}

}  // namespace revenant::engine
