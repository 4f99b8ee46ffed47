#pragma once

#include <set>
#include <vector>

#include "engine/coordinator/job_state.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::engine {

/// The workers that one job believes to be there. A worker is lost for all of the job's stages at
/// once, and counts once, however many tasks it had.
class WorkerPool : sim::Pinned {
 public:
  /// Must not block.
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_worker_lost(model::WorkerIndex worker) = 0;
    virtual void on_worker_joined(model::WorkerIndex worker) = 0;
  };

  WorkerPool(sim::Process& process, JobState& job) : process_(process), job_(job) {}

  /// `listener` must live until `stop`.
  void add_listener(Listener& listener) { listeners_.push_back(&listener); }

  [[nodiscard]] std::vector<model::WorkerIndex> usable() const;

  /// Tells the listeners, and waits for the worker to answer again. It fails the job instead, with
  /// `loss` as the cause, if that is one loss too many.
  void lose(model::WorkerIndex worker, const std::string& loss);

  void stop();

 private:
  void await_rejoin(model::WorkerIndex worker);
  void await_any_worker();
  [[nodiscard]] bool is_over() const { return stopped_ || job_.failure; }
  [[nodiscard]] bool is_empty() const { return lost_.size() == job_.spec->workers.size(); }

  sim::Process& process_;
  JobState& job_;
  std::vector<Listener*> listeners_;
  std::set<model::WorkerIndex> lost_;
  std::int64_t losses_ = 0;
  bool stopped_ = false;
  sim::Signal changed_;
  sim::FiberGroup fibers_{process_};
};

}  // namespace revenant::engine
