#include "engine/worker/task.h"

#include <utility>

#include "engine/config/bugs/scheduling.h"
#include "engine/config/probes.h"
#include "engine/config/rare_paths.h"
#include "engine/worker/attempt.h"

namespace revenant::engine {

Task::Task(sim::Process& process, const CreateTask& request, MemoryPool& memory,
           PartitionCache& cache)
    : process_(process),
      state_{process, request.job, request.id, request.coordinator, memory, cache} {
  connect(request);
  fibers_.spawn("watchdog", [this] { watch_for_abandonment(); });
}

void Task::connect(const CreateTask& request) {
  const Fragment& fragment = state_.fragment();
  const Stream* stream = fragment.stream();
  for (const bool is_read :
       stream == nullptr ? std::vector{true} : request.wiring->at(stream->consumer)) {
    if (is_read) unreleased_.insert(static_cast<Partition>(state_.outputs.size()));
    OutputBuffer& buffer = state_.outputs.emplace_back(process_);
    if (!is_read && !process_.has(bugs::unread_buffer_stays_open)) buffer.close();
  }
  // A grouped stage streams in only build sides. It takes them whole and at once, since a task
  // that gets no lifespan would otherwise hold their producers back for good.
  for (const model::StageId producer : fragment.producers) {
    const std::string scope = fmt::format("{} / task {} / from stage {}",
                                          stage_scope(job_scope(request.id.job), fragment.id),
                                          number(request.id.task), number(producer));
    state_.inputs.try_emplace(producer, process_, scope, request.partition, !fragment.grouped)
        .first->second.no_more_sources(request.wiring->at(producer).size());
  }
}

void Task::update(const UpdateTask& update) {
  if (state_.ended || update.sequence <= last_update_) return;
  sim::check(update.sequence == ++last_update_, "updates arrive without gaps");
  state_.cache.follow(update.members);
  for (const SourceAddress& source : update.sources)
    state_.inputs.at(source.task.id.stage).add_source(source);
  // An attempt's scope names no task or worker, so that its fault points do not move with it.
  const sim::InScope scope(process_, job_scope(state_.id.job), sim::InScope::From::root);
  for (const SplitBatch& batch : update.batches) {
    const model::AttemptId attempt = batch.attempt;
    const auto [entry, is_new] = splits_.try_emplace(attempt);
    SplitQueue& splits = entry->second;
    splits.add(batch);
    if (!is_new) continue;
    fibers_.spawn(model::scope_label(attempt), [this, attempt, &splits] { run(attempt, splits); });
  }
  if (!update.no_more_lifespans) return;
  for (OutputBuffer& buffer : state_.outputs) buffer.finish();
}

TaskStatus Task::poll(std::size_t completions_seen) {
  ++polls_;
  changed_.notify();
  if (!process_.takes(rare::hasty_poll)) {
    process_.wait_for(changed_, process_.knobs().duration(settings::heartbeat), "news of a task",
                      [&] { return state_.ended || completed_.size() > completions_seen; });
  }
  const auto first_new = completed_.begin() + static_cast<std::ptrdiff_t>(completions_seen);
  return {{first_new, completed_.end()}, failure_, state_.ended && !failure_};
}

void Task::release(Partition consumer) {
  unreleased_.erase(consumer);
  if (unreleased_.empty()) end();
}

void Task::fail(Failure failure) {
  if (state_.ended) return;
  failure_ = std::move(failure);
  for (OutputBuffer& buffer : state_.outputs) buffer.close();
  for (auto& entry : splits_) entry.second.abandon();
  end();
}

void Task::end() {
  state_.ended = true;
  for (auto& entry : state_.inputs) entry.second.close();
  for (auto& entry : state_.builds) entry.second.table = nullptr;
  state_.built.notify();
  changed_.notify();
}

void Task::run(const model::AttemptId& attempt, SplitQueue& splits) {
  auto outcome = run_attempt(state_, attempt, splits);
  if (!outcome && (state_.ended || !state_.job->plan->retries_every_task))
    return fail(std::move(outcome.error()));
  completed_.push_back(outcome ? *outcome : Completion{attempt, false, std::move(outcome.error())});
  changed_.notify();
}

void Task::watch_for_abandonment() {
  const sim::Duration limit = 4 * process_.knobs().duration(settings::failure_timeout);
  while (!state_.ended) {
    const std::uint64_t polls = polls_;
    if (process_.wait_for(changed_, limit, "a poll",
                          [&] { return state_.ended || polls_ != polls; }))
      continue;
    process_.hit(probes::task_abandoned);
    fail({"its worker had not been polled for too long", true});
  }
}

}  // namespace revenant::engine
