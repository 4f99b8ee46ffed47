#include "engine/coordinator/stage.h"

#include <utility>

#include "engine/messages/announce.h"
#include "engine/messages/probes.h"
#include "model/table/reader_rule.h"
#include "sim/storage/file_store.h"

namespace revenant::engine {

Stage::Stage(sim::Process& process, JobState& job, PlacementPolicy& placement)
    : process_(process),
      job_(job),
      fragment_(*job.spec->fragment),
      splits_(fragment_.units()),
      scheduler_(fragment_.units(), process.knobs().size(settings::concurrent_lifespans),
                 placement) {
  for (std::uint32_t worker = 0; worker < job.spec->workers.size(); ++worker)
    start_task(model::WorkerIndex{worker});
  schedule();
  spawn("discovery", [this] { discover_splits(); });
}

void Stage::stop() {
  stopped_ = true;
  changed_.notify();
  for (RemoteTask& task : tasks_) job_.failure ? task.kill() : task.stop();
}

void Stage::on_created(RemoteTask& task) {
  tell_consumer(fmt::format("add task {}", number(task.handle().id.task)),
                AddSource{task.handle(), task.address().host},
                process_.knobs().duration(knobs::add_source_pause));
}

void Stage::on_completed(RemoteTask& task, const model::AttemptId& attempt) {
  const Assignment assignment{task.handle().id.task, attempt.unit, attempt.attempt};
  scheduler_.complete(assignment);
  announce_step(model::AttemptStep::completed, assignment);
  schedule();
  if (!scheduler_.is_done()) return;
  for (RemoteTask& each : tasks_) each.no_more_lifespans();
  tell_consumer("no more tasks", NoMoreSources{job_.id(), tasks_.size()});
}

void Stage::on_lost(RemoteTask& task, const Failure& failure) {
  const model::TaskId id = task.handle().id;
  const sim::InScope scope(process_, job_.scope, sim::InScope::From::root);
  if (failure.worth_retrying)
    announce(process_, model::TaskLost{id, task.address().name, failure.message});
  task.kill();
  tell_consumer(fmt::format("remove task {}", number(id.task)), RemoveSource{id});
  if (!is_over()) recover_from(task, failure, scheduler_.remove_task(id.task));
}

void Stage::discover_splits() {
  const auto store = sim::FileStore::connect(process_, job_.spec->target.store);
  const std::string directory = model::directory_of(fragment_.input.name);
  for (std::string after; splits_.is_discovering() && !is_over();) {
    auto page = store->list_page(directory, after);
    if (!page) return job_.fail(store_failure("list " + directory, page.error()).value().message);
    for (sim::DirectoryEntry& entry : page->entries) {
      if (entry.is_directory || !model::is_visible(directory, entry.path)) continue;
      const auto bucket = model::bucket_of_file(entry.path);
      if (!bucket || number(*bucket) >= fragment_.input.layout.buckets) {
        return job_.fail(entry.path + " belongs to no bucket of its table");
      }
      splits_.add(fragment_.unit_of(*bucket), std::move(entry.path));
    }
    after = std::move(page->next);
    if (after.empty()) splits_.end_discovery();
    for (const auto& entry : scheduler_.running()) send_splits(entry.second);
    process_.wait_for(changed_, process_.knobs().duration(knobs::discovery_pause), "more splits",
                      [this] { return !splits_.is_discovering() || is_over(); });
  }
}

void Stage::start_task(model::WorkerIndex worker) {
  const model::TaskId id{job_.id(), job_.attempt, static_cast<model::TaskNumber>(tasks_.size())};
  const sim::InScope scope(process_, job_.scope, sim::InScope::From::root);
  Listener& listener = *this;
  tasks_.emplace_back(process_, job_.spec, id, worker, listener);
  scheduler_.add_task(id.task, worker);
  changed_.notify();
}

void Stage::schedule() {
  while (const auto assignment = scheduler_.assign_next()) {
    if (assignment->attempt != model::AttemptNumber{0}) process_.hit(probes::lifespan_retried);
    announce_step(model::AttemptStep::assigned, *assignment);
    send_splits(*assignment);
  }
}

void Stage::send_splits(const Assignment& assignment) {
  auto [paths, is_last] = splits_.take(assignment.unit);
  if (paths.empty() && !is_last) return;
  if (!is_last) process_.hit(probes::splits_before_discovery_ends);
  tasks_[number(assignment.task)].send({attempt_id(assignment), std::move(paths), is_last});
}

void Stage::recover_from(const RemoteTask& task, const Failure& failure,
                         const std::vector<Assignment>& unfinished) {
  if (!failure.worth_retrying) return job_.fail(failure.message);
  const std::string loss = fmt::format("{} is lost ({})", task.address().name, failure.message);
  if (!fragment_.recoverable) return job_.fail(loss + ", and recovery is off");
  const std::int64_t allowed = tolerated_task_losses(
      job_.spec->workers.size(), process_.knobs().number(settings::max_failed_tasks));
  if (++tasks_lost_ > allowed) {
    process_.hit(probes::too_many_losses);
    return job_.fail(
        fmt::format("{}, and max_failed_task_percentage allows only {}", loss, allowed));
  }
  for (const Assignment& assignment : unfinished) {
    if (splits_.is_discovering()) process_.hit(probes::rewind_during_discovery);
    splits_.rewind(assignment.unit);
    lost_attempts_.push_back(attempt_id(assignment));
    announce_step(model::AttemptStep::rewound, assignment);
  }
  schedule();
  spawn("rejoin " + task.address().name, [this, worker = task.worker()] { await_rejoin(worker); });
  if (!scheduler_.has_tasks()) spawn("no workers", [this] { await_any_worker(); });
}

void Stage::await_rejoin(model::WorkerIndex worker) {
  const sim::Duration heartbeat = process_.knobs().duration(settings::heartbeat);
  const auto over = [this] { return is_over(); };
  while (!process_.call(job_.spec->workers[number(worker)].host, Hello{}, kReplyPatience)) {
    if (process_.wait_for(changed_, heartbeat, "the next try to reach a worker", over)) return;
  }
  if (is_over()) return;
  process_.hit(probes::worker_rejoined);
  start_task(worker);
  schedule();
}

void Stage::await_any_worker() {
  const sim::Duration limit = process_.knobs().duration(settings::failure_timeout);
  if (process_.wait_for(changed_, limit, "a worker to rejoin",
                        [this] { return is_over() || scheduler_.has_tasks(); })) {
    return;
  }
  process_.hit(probes::no_worker_left);
  job_.fail("every worker is lost, and none came back");
}

void Stage::announce_step(model::AttemptStep step, const Assignment& assignment) {
  announce(process_, model::AttemptFact{
                         step, attempt_id(assignment), {job_.id(), job_.attempt, assignment.task}});
}

model::AttemptId Stage::attempt_id(const Assignment& assignment) const {
  return {job_.id(), job_.attempt, assignment.unit, assignment.attempt};
}

void Stage::spawn(const std::string& label, std::function<void()> body) {
  const sim::InScope scope(process_, job_.scope, sim::InScope::From::root);
  fibers_.spawn(label, std::move(body));
}

template <class Message>
void Stage::tell_consumer(const std::string& label, Message message, sim::Duration after) {
  spawn(label, [this, message, after] {
    process_.wait_for(changed_, after, "its turn to tell the consumer",
                      [this] { return stopped_; });
    while (!stopped_ && !process_.call(process_.host(), message, kReplyPatience)) {
    }
  });
}

}  // namespace revenant::engine
