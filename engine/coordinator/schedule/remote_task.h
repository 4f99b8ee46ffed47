#pragma once

#include "engine/messages/task_messages.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::engine {

/// The coordinator's end of one task. It creates the task, feeds it and polls it, and infers from
/// silence or from a changed instance id that it is lost. That inference can be wrong.
class RemoteTask : sim::Pinned {
 public:
  /// Is told nothing after `on_lost`, or after the task is stopped. It must not block.
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_created(RemoteTask& task) = 0;
    virtual void on_completed(RemoteTask& task, const Completion& completion) = 0;
    virtual void on_lost(RemoteTask& task, const Failure& failure) = 0;
  };

  /// `members` must outlive it, and may change.
  RemoteTask(sim::Process& process, CreateTask request, Node node, const SharedMembers& members,
             Listener& listener);

  [[nodiscard]] const TaskHandle& handle() const { return handle_; }
  [[nodiscard]] const Node& node() const { return node_; }
  /// Whether it has said that its consumers have all its output.
  [[nodiscard]] bool is_finished() const { return finished_; }

  /// These three queue an update, and do not block.
  void add_source(const SourceAddress& source);
  void send(SplitBatch batch);
  void no_more_lifespans();

  /// Stops feeding and polling.
  void stop();

  /// Stops, and sends one kill, which may be late or lost.
  void kill();

 private:
  void feed();
  void poll();
  void lose(const Failure& failure);
  void lose(sim::Error error);

  template <class Message>
  sim::Result<typename Message::Reply> call(const Message& request, sim::Duration held = {}) {
    return call_until_silent(process_, node_.host, request, held, [this] { return stopped_; });
  }

  sim::Process& process_;
  CreateTask request_;
  TaskHandle handle_;
  Node node_;
  const SharedMembers& members_;
  Listener& listener_;
  UpdateTask unsent_;
  bool stopped_ = false;
  bool finished_ = false;
  sim::Signal changed_;
  sim::FiberGroup fibers_{process_};
};

}  // namespace revenant::engine
