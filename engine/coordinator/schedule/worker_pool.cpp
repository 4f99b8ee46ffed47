#include "engine/coordinator/schedule/worker_pool.h"

#include <fmt/format.h>

#include "engine/config/cache_knobs.h"
#include "engine/config/probes.h"
#include "engine/messages/liveness.h"

namespace revenant::engine {

WorkerPool::WorkerPool(sim::Process& process, JobState& job)
    : process_(process), job_(job), members_(job.members), most_nodes_(members_->nodes.size()) {
  job.on_new_members = [this] { follow_members(); };
  if (members_->nodes.empty()) fibers_.spawn("no workers", [this] { await_any_worker(); });
}

std::vector<const Node*> WorkerPool::usable() const {
  std::vector<const Node*> workers;
  for (std::size_t round = 0, before = SIZE_MAX;
       std::exchange(before, workers.size()) != workers.size(); ++round) {
    for (const Node& node : members_->nodes) {
      if (round < node.workers && !lost_.contains(node.host)) workers.push_back(&node);
    }
  }
  return workers;
}

void WorkerPool::lose(const Node& node, const std::string& loss) {
  const std::int64_t allowed =
      tolerated_task_losses(most_nodes_, process_.knobs().number(settings::max_failed_tasks));
  if (!job_.plan().retries_every_task && ++losses_ > allowed) {
    process_.hit(probes::too_many_losses);
    return job_.fail(
        fmt::format("{}, and max_failed_task_percentage allows only {}", loss, allowed));
  }
  sim::check(lost_.insert(node.host).second, "a lost node has no task left to lose");
  for (Listener* listener : listeners_) listener->on_node_lost(node.host);
  const sim::InScope scope(process_, job_.scope, sim::InScope::From::root);
  fibers_.spawn("rejoin " + node.name, [this, node] { await_rejoin(node); });
  if (usable().empty()) fibers_.spawn("no workers", [this] { await_any_worker(); });
}

void WorkerPool::stop() {
  stopped_ = true;
  changed_.notify();
}

void WorkerPool::follow_members() {
  if (is_over()) return;
  const sim::InScope scope(process_, job_.scope, sim::InScope::From::root);
  const SharedMembers before = std::exchange(members_, job_.members);
  most_nodes_ = std::max(most_nodes_, members_->nodes.size());
  for (const Node& node : before->nodes) {
    if (members_->has(node.host)) continue;
    process_.hit(cache_probes::left_in_job);
    for (Listener* listener : listeners_) listener->on_node_leaving(node.host);
  }
  for (const Node& node : members_->nodes) {
    if (before->has(node.host)) continue;
    process_.hit(cache_probes::joined_in_job);
    for (Listener* listener : listeners_) listener->on_node_joined(node);
  }
  changed_.notify();
  if (usable().empty()) fibers_.spawn("no workers", [this] { await_any_worker(); });
}

void WorkerPool::await_rejoin(const Node& node) {
  const sim::Duration heartbeat = process_.knobs().duration(settings::heartbeat);
  const auto over = [&] { return is_over() || !members_->has(node.host); };
  while (!process_.call(node.host, Hello{}, kReplyTimeout)) {
    if (process_.wait_for(changed_, heartbeat, "the next try to reach a worker", over)) return;
  }
  if (over()) return;
  process_.hit(probes::worker_rejoined);
  lost_.erase(node.host);
  changed_.notify();
  for (Listener* listener : listeners_) listener->on_node_joined(node);
}

void WorkerPool::await_any_worker() {
  const sim::Duration limit = process_.knobs().duration(settings::failure_timeout);
  if (process_.wait_for(changed_, limit, "a worker to rejoin",
                        [this] { return is_over() || !usable().empty(); }))
    return;
  process_.hit(probes::no_worker_left);
  job_.fail("every worker is lost, and none came back");
}

}  // namespace revenant::engine
