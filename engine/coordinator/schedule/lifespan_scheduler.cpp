#include "engine/coordinator/schedule/lifespan_scheduler.h"

#include <algorithm>
#include <iterator>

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

void LifespanScheduler::add_task(model::TaskNumber task, model::NodeKey node, Partition partition) {
  tasks_.push_back({task, node, partition});
}

void LifespanScheduler::run_all_again() {
  sim::check(running_.empty(), "units start over only once their tasks are gone");
  incomplete_ = waiting_count_ = attempts_made_.size();
  is_complete_.assign(incomplete_, false);
  for (auto& queue : waiting_) queue.clear();
  for (std::uint32_t unit = 0; unit < incomplete_; ++unit)
    queue_of(model::Unit{unit}).push_back(model::Unit{unit});
}

void LifespanScheduler::skip(model::Unit unit) {
  waiting_count_ -= std::erase(queue_of(unit), unit);
  mark_complete(unit);
}

std::optional<Assignment> LifespanScheduler::assign_next() {
  if (waiting_count_ == 0 || tasks_.empty()) return std::nullopt;
  std::vector<Candidate> candidates = open_tasks();
  if (relation_) return assign_to_owner(std::move(candidates));
  std::erase_if(candidates, [&](const Candidate& task) {
    return task.running >= slots_ || !has_waiting(task.partition);
  });
  if (candidates.empty()) return std::nullopt;
  if (is_fixed_) candidates.resize(1);
  return assign_first_of(waiting_[sim::raw(candidates.front().partition) % waiting_.size()],
                         candidates);
}

std::optional<Assignment> LifespanScheduler::assign_twin(const Assignment& straggler) {
  if (is_complete_[number(straggler.unit)] || running_.count(straggler.unit) != 1)
    return std::nullopt;
  std::vector<Candidate> candidates = open_tasks();
  std::erase_if(candidates, [&, slow = find_task(straggler.task)->node](const Candidate& task) {
    return task.running >= slots_ || task.node == slow;
  });
  if (candidates.empty()) return std::nullopt;
  return assign(straggler.unit, candidates);
}

void LifespanScheduler::complete(const Assignment& assignment) {
  mark_complete(assignment.unit);
  withdraw(assignment);
}

bool LifespanScheduler::withdraw(const Assignment& assignment) {
  const auto [first, end] = running_.equal_range(assignment.unit);
  const auto entry = std::find_if(
      first, end, [&](const auto& each) { return each.second.attempt == assignment.attempt; });
  sim::check(entry != end, "only a running attempt ends");
  running_.erase(entry);
  --find_task(assignment.task)->running;
  if (is_complete_[number(assignment.unit)] || running_.contains(assignment.unit)) return false;
  queue_of(assignment.unit).push_front(assignment.unit);
  ++waiting_count_;
  return true;
}

std::vector<Assignment> LifespanScheduler::remove_task(model::TaskNumber task) {
  std::vector<Assignment> unfinished;
  for (const auto& entry : running_) {
    if (entry.second.task == task) unfinished.push_back(entry.second);
  }
  for (std::size_t i = unfinished.size(); i-- > 0;) withdraw(unfinished[i]);
  tasks_.erase(find_task(task));
  return unfinished;
}

std::vector<Candidate> LifespanScheduler::open_tasks() const {
  std::vector<Candidate> staying = tasks_;
  if (!is_fixed_) std::erase_if(staying, [](const Candidate& task) { return task.is_leaving; });
  return staying.empty() ? tasks_ : staying;
}

Assignment LifespanScheduler::assign_first_of(std::deque<model::Unit>& queue,
                                              const std::vector<Candidate>& candidates) {
  const model::Unit unit = queue.front();
  queue.pop_front();
  --waiting_count_;
  return assign(unit, candidates);
}

Assignment LifespanScheduler::assign(model::Unit unit, const std::vector<Candidate>& candidates) {
  const model::TaskNumber task = placement_.place(unit, candidates);
  sim::check(find_task(task)->running++ < slots_,
             "a placement policy chooses among its candidates");
  const model::AttemptNumber attempt{attempts_made_[number(unit)]++};
  return running_.emplace(unit, Assignment{task, unit, attempt})->second;
}

void LifespanScheduler::mark_complete(model::Unit unit) {
  if (!is_complete_[number(unit)]) --incomplete_;
  is_complete_[number(unit)] = true;
}

std::vector<Candidate>::iterator LifespanScheduler::find_task(model::TaskNumber task) {
  const auto found = std::ranges::find(tasks_, task, &Candidate::task);
  sim::check(found != tasks_.end(), "the task is known to the scheduler");
  return found;
}

}  // namespace revenant::engine
