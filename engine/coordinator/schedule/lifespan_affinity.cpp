// How a scheduler keeps each lifespan on the node that caches its partition.

#include <algorithm>

#include "engine/coordinator/schedule/lifespan_scheduler.h"

namespace revenant::engine {

void LifespanScheduler::prefer_owners(std::string relation, bool may_steal) {
  relation_ = std::move(relation);
  may_steal_ = may_steal;
}

// Owners are chosen among the nodes that can take work. So the partitions of one that cannot go to
// those that will own them if it is gone for good.
void LifespanScheduler::deal_to_owners(const std::vector<Candidate>& open) {
  std::vector<model::NodeKey> nodes;
  nodes.reserve(open.size());
  for (const Candidate& task : open) nodes.push_back(task.node);
  std::sort(nodes.begin(), nodes.end());
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  if (nodes == owners_) return;
  owners_ = std::move(nodes);
  for (const auto& queue : std::exchange(waiting_, decltype(waiting_)(owners_.size()))) {
    for (const model::Unit unit : queue) queue_of(unit).push_back(unit);
  }
}

std::optional<Assignment> LifespanScheduler::assign_to_owner(std::vector<Candidate> open) {
  deal_to_owners(open);
  const auto queue_at = [&](const Candidate& task) -> std::deque<model::Unit>& {
    return waiting_[static_cast<std::size_t>(
        std::lower_bound(owners_.begin(), owners_.end(), task.node) - owners_.begin())];
  };
  std::erase_if(open, [&](const Candidate& task) { return task.running >= slots_; });
  const auto owner =
      std::ranges::find_if(open, [&](const Candidate& task) { return !queue_at(task).empty(); });
  if (owner != open.end()) {
    std::erase_if(open, [node = owner->node](const Candidate& task) { return task.node != node; });
    return assign_first_of(queue_at(open.front()), open);
  }
  std::erase_if(open, [](const Candidate& task) { return task.running > 0; });
  if (!may_steal_ || open.empty()) return std::nullopt;
  Assignment stolen = assign_first_of(
      *std::max_element(waiting_.begin(), waiting_.end(),
                        [](const auto& a, const auto& b) { return a.size() < b.size(); }),
      open);
  stolen.is_stolen = true;
  return stolen;
}

}  // namespace revenant::engine
