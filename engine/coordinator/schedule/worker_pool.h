#pragma once

#include <set>
#include <string>
#include <vector>

#include "engine/coordinator/state/job_state.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::engine {

/// The nodes that one job believes to be there. A node is lost for all of the job's stages at
/// once, and counts once, however many workers and tasks it had.
class WorkerPool : sim::Pinned {
 public:
  /// Must not block.
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_node_lost(sim::HostId node) = 0;
    virtual void on_node_joined(const Node& node) = 0;
    /// It is no member any more, and may or may not live to finish its work.
    virtual void on_node_leaving(sim::HostId node) = 0;
  };

  WorkerPool(sim::Process& process, JobState& job);
  ~WorkerPool() { job_.on_new_members = nullptr; }

  /// `listener` must live until `stop`.
  void add_listener(Listener& listener) { listeners_.push_back(&listener); }

  /// A node for each worker: the first worker of every node, then the second, and so on.
  [[nodiscard]] std::vector<const Node*> usable() const;

  /// Tells the listeners, and waits for the node to answer again. It fails the job instead, with
  /// `loss` as the cause, if that is one loss too many for Presto.
  void lose(const Node& node, const std::string& loss);

  void stop();

 private:
  void follow_members();
  void await_rejoin(const Node& node);
  void await_any_worker();
  [[nodiscard]] bool is_over() const { return stopped_ || job_.failure; }

  sim::Process& process_;
  JobState& job_;
  SharedMembers members_;
  std::size_t most_nodes_;
  std::vector<Listener*> listeners_;
  std::set<sim::HostId> lost_;
  std::int64_t losses_ = 0;
  bool stopped_ = false;
  sim::Signal changed_;
  sim::FiberGroup fibers_{process_};
};

}  // namespace revenant::engine
