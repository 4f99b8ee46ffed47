#include "engine/coordinator/worker_pool.h"

#include "engine/messages/probes.h"

namespace revenant::engine {

std::vector<model::WorkerIndex> WorkerPool::usable() const {
  std::vector<model::WorkerIndex> workers;
  for (std::uint32_t worker = 0; worker < job_.spec->workers.size(); ++worker) {
    if (!lost_.contains(model::WorkerIndex{worker})) workers.push_back(model::WorkerIndex{worker});
  }
  return workers;
}

void WorkerPool::lose(model::WorkerIndex worker, const std::string& loss) {
  const std::int64_t allowed = tolerated_task_losses(
      job_.spec->workers.size(), process_.knobs().number(settings::max_failed_tasks));
  if (++losses_ > allowed) {
    process_.hit(probes::too_many_losses);
    return job_.fail(
        fmt::format("{}, and max_failed_task_percentage allows only {}", loss, allowed));
  }
  sim::check(lost_.insert(worker).second, "a lost worker has no task left to lose");
  for (Listener* listener : listeners_) listener->on_worker_lost(worker);
  const sim::InScope scope(process_, job_.scope, sim::InScope::From::root);
  fibers_.spawn("rejoin " + job_.spec->workers[number(worker)].name,
                [this, worker] { await_rejoin(worker); });
  if (is_empty()) fibers_.spawn("no workers", [this] { await_any_worker(); });
}

void WorkerPool::stop() {
  stopped_ = true;
  changed_.notify();
}

void WorkerPool::await_rejoin(model::WorkerIndex worker) {
  const sim::Duration heartbeat = process_.knobs().duration(settings::heartbeat);
  const auto over = [this] { return is_over(); };
  while (!process_.call(job_.spec->workers[number(worker)].host, Hello{}, kReplyPatience)) {
    if (process_.wait_for(changed_, heartbeat, "the next try to reach a worker", over)) return;
  }
  if (is_over()) return;
  process_.hit(probes::worker_rejoined);
  lost_.erase(worker);
  changed_.notify();
  for (Listener* listener : listeners_) listener->on_worker_joined(worker);
}

void WorkerPool::await_any_worker() {
  const sim::Duration limit = process_.knobs().duration(settings::failure_timeout);
  if (process_.wait_for(changed_, limit, "a worker to rejoin",
                        [this] { return is_over() || !is_empty(); }))
    return;
  process_.hit(probes::no_worker_left);
  job_.fail("every worker is lost, and none came back");
}

}  // namespace revenant::engine
