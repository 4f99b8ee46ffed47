#include "engine/worker/task.h"

#include <utility>

#include "engine/messages/probes.h"
#include "engine/worker/attempt.h"

namespace revenant::engine {

Task::Task(sim::Process& process, model::TaskId id, SharedJob job)
    : process_(process), id_(id), job_(std::move(job)), output_(process) {
  fibers_.spawn("watchdog", [this] { watch_for_abandonment(); });
}

void Task::update(const UpdateTask& update) {
  if (ended_ || update.sequence <= last_update_) return;
  sim::check(update.sequence == ++last_update_, "updates arrive without gaps");
  // An attempt's scope names no task or worker, so that its fault points do not move with it.
  const sim::InScope scope(process_, job_scope(id_.job), sim::InScope::From::root);
  for (const SplitBatch& batch : update.batches) {
    const model::AttemptId attempt = batch.attempt;
    const auto [entry, is_new] = splits_.try_emplace(attempt);
    SplitQueue& splits = entry->second;
    splits.add(batch);
    if (!is_new) continue;
    fibers_.spawn(
        fmt::format("unit {} / attempt {}", number(attempt.unit), number(attempt.attempt)),
        [this, attempt, &splits] { run(attempt, splits); });
  }
  if (update.no_more_lifespans) output_.finish();
}

TaskStatus Task::poll(std::size_t completions_seen) {
  ++polls_;
  changed_.notify();
  process_.wait_for(changed_, process_.knobs().duration(settings::heartbeat), "news of a task",
                    [&] { return ended_ || completed_.size() > completions_seen; });
  const auto first_new = completed_.begin() + static_cast<std::ptrdiff_t>(completions_seen);
  return {{first_new, completed_.end()}, failure_, ended_ && !failure_};
}

void Task::finish() {
  ended_ = true;
  changed_.notify();
}

void Task::fail(Failure failure) {
  if (std::exchange(ended_, true)) return;
  failure_ = std::move(failure);
  output_.close();
  for (auto& entry : splits_) entry.second.abandon();
  changed_.notify();
}

void Task::run(const model::AttemptId& attempt, SplitQueue& splits) {
  auto outcome = run_attempt({process_, *job_, id_, attempt, splits, output_, ended_});
  if (!outcome) return fail(std::move(outcome.error()));
  completed_.push_back(attempt);
  changed_.notify();
}

void Task::watch_for_abandonment() {
  const sim::Duration limit = 4 * process_.knobs().duration(settings::failure_timeout);
  while (!ended_) {
    const std::uint64_t polls = polls_;
    if (process_.wait_for(changed_, limit, "a poll", [&] { return ended_ || polls_ != polls; }))
      continue;
    process_.hit(probes::task_abandoned);
    fail({"its worker had not been polled for too long", true});
  }
}

}  // namespace revenant::engine
