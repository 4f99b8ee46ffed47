#include "engine/worker/worker.h"

#include <map>
#include <memory>

#include "engine/config/bugs/scheduling.h"
#include "engine/worker/task.h"

namespace revenant::engine {
namespace {

class Worker : sim::Pinned {
 public:
  explicit Worker(sim::Process& process) : process_(process), instance_(introduce(process)) {
    process.serve<CreateTask>([this](const CreateTask& request) { return create(request); });
    process.serve<KillTask>([this](const KillTask& request) { return kill(request); });
    serve_task<UpdateTask>([](Task& task, const UpdateTask& request) {
      task.update(request);
      return sim::Done{};
    });
    serve_task<PollTask>(
        [](Task& task, const PollTask& request) { return task.poll(request.completions_seen); });
    serve_task<GetPages>([this](Task& task, const GetPages& request) {
      if (task.output(request.consumer).has_dropped(request.first) &&
          process_.has(bugs::late_get_is_fatal))
        task.fail({"its pages are gone", false});
      return task.output(request.consumer).get(request.first, request.most_bytes);
    });
    serve_task<AcknowledgePages>([](Task& task, const AcknowledgePages& request) {
      task.output(request.consumer).acknowledge(request.next);
      return sim::Done{};
    });
    serve_task<DeleteBuffer>([](Task& task, const DeleteBuffer& request) {
      task.release(request.consumer);
      return sim::Done{};
    });
  }

 private:
  InstanceId create(const CreateTask& request) {
    const auto [entry, is_new] = tasks_.try_emplace(request.id);
    MemoryPool& memory =
        memory_.try_emplace(request.id.job, process_.knobs().size(settings::memory_limit))
            .first->second;
    if (is_new) entry->second = std::make_unique<Task>(process_, request, memory, cache_);
    return instance_;
  }

  sim::Done kill(const KillTask& request) {
    if (const auto& task = tasks_[request.id]) task->fail({"the task was killed", true});
    return {};
  }

  template <class Message, class Handler>
  void serve_task(Handler handler) {
    process_.serve<Message>(
        [this, handler](const Message& request) -> sim::Result<typename Message::Reply> {
          const auto found = tasks_.find(request.task.id);
          if (request.task.instance != instance_ || found == tasks_.end() || !found->second)
            return sim::fail(sim::Error::not_found);
          return handler(*found->second, request);
        });
  }

  sim::Process& process_;
  InstanceId instance_;
  std::map<model::JobId, MemoryPool> memory_;
  PartitionCache cache_{process_};
  /// Ended tasks stay, and one killed before it was made is null, so a late create revives none.
  std::map<model::TaskId, std::unique_ptr<Task>> tasks_;
};

}  // namespace

void boot_worker(sim::Process& process) { process.make<Worker>(process); }

}  // namespace revenant::engine
