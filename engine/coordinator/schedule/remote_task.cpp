#include "engine/coordinator/schedule/remote_task.h"

#include <utility>

#include "engine/config/bugs/scheduling.h"
#include "engine/config/probes.h"
#include "engine/config/rare_paths.h"

namespace revenant::engine {

RemoteTask::RemoteTask(sim::Process& process, CreateTask request, Node node,
                       const SharedMembers& members, Listener& listener)
    : process_(process),
      request_(std::move(request)),
      handle_{request_.id},
      node_(std::move(node)),
      members_(members),
      listener_(listener) {
  fibers_.spawn("task " + std::to_string(number(handle_.id.task)), [this] { feed(); });
}

void RemoteTask::add_source(const SourceAddress& source) {
  unsent_.sources.push_back(source);
  changed_.notify();
}

void RemoteTask::send(SplitBatch batch) {
  unsent_.batches.push_back(std::move(batch));
  changed_.notify();
}

void RemoteTask::no_more_lifespans() {
  unsent_.no_more_lifespans = true;
  changed_.notify();
}

void RemoteTask::stop() {
  stopped_ = true;
  changed_.notify();
}

void RemoteTask::kill() {
  if (stopped_) return;
  stop();
  if (process_.has(bugs::grants_lost_attempt)) return;
  process_.spawn("kill task " + std::to_string(number(handle_.id.task)),
                 [&process = process_, host = node_.host, id = handle_.id] {
                   std::ignore = process.call(host, KillTask{id}, kReplyTimeout);
                 });
}

void RemoteTask::feed() {
  const auto instance = call(request_);
  if (!instance) return lose(instance.error());
  if (stopped_) return;
  handle_.instance = *instance;
  listener_.on_created(*this);
  fibers_.spawn("heartbeat", [this] { poll(); });
  for (std::uint64_t sequence = 1;; ++sequence) {
    process_.wait(changed_, "work to send", [&] {
      return stopped_ || !unsent_.batches.empty() || !unsent_.sources.empty() ||
             unsent_.no_more_lifespans;
    });
    if (stopped_) return;
    UpdateTask update = std::exchange(unsent_, {});
    update.task = handle_;
    update.sequence = sequence;
    update.members = members_;
    auto sent = call(update);
    if (sent && !stopped_ && process_.takes(rare::update_twice)) sent = call(update);
    if (!sent) return lose(sent.error());
  }
}

void RemoteTask::poll() {
  for (std::size_t seen = 0; !stopped_;) {
    const auto status =
        call(PollTask{handle_, seen}, process_.knobs().duration(settings::heartbeat));
    if (!status) return lose(status.error());
    seen += status->completed.size();
    for (const Completion& completion : status->completed) {
      if (!stopped_) listener_.on_completed(*this, completion);
    }
    if (status->failure) return lose(*status->failure);
    finished_ = status->finished;
    if (finished_) return stop();
  }
}

void RemoteTask::lose(const Failure& failure) {
  if (!stopped_) listener_.on_lost(*this, failure);
  stop();
}

void RemoteTask::lose(sim::Error error) {
  const bool silent = error == sim::Error::timed_out;
  if (!silent && process_.has(bugs::no_instance_id)) return;
  if (!silent && !stopped_) process_.hit(probes::restart_noticed);
  lose({silent ? "it has been silent for too long" : "it has restarted", true});
}

}  // namespace revenant::engine
