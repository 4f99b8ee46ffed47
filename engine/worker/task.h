#pragma once

#include <map>
#include <set>

#include "engine/worker/split_queue.h"
#include "engine/worker/task_state.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::engine {

/// Runs the units of one stage that a coordinator gives to one worker. A task that nobody has
/// polled for four failure time-outs stops by itself.
class Task {
 public:
  /// `memory` and `cache` must outlive it.
  Task(sim::Process& process, const CreateTask& request, MemoryPool& memory, PartitionCache& cache);

  /// Applies each update once, however often it arrives.
  void update(const UpdateTask& update);

  /// Blocks until there is news, for at most a heartbeat.
  [[nodiscard]] TaskStatus poll(std::size_t completions_seen);

  [[nodiscard]] OutputBuffer& output(Partition consumer) {
    return state_.outputs.at(sim::raw(consumer));
  }

  /// That consumer has all its pages. Once all have, the task is finished.
  void release(Partition consumer);

  /// Tells the attempts to stop. Each goes on with the step that it is in.
  void fail(Failure failure);

 private:
  void connect(const CreateTask& request);
  void run(const model::AttemptId& attempt, SplitQueue& splits);
  void end();
  void watch_for_abandonment();

  sim::Process& process_;
  TaskState state_;
  std::set<Partition> unreleased_;
  std::map<model::AttemptId, SplitQueue> splits_;
  std::vector<Completion> completed_;
  std::optional<Failure> failure_;
  std::uint64_t last_update_ = 0;
  std::uint64_t polls_ = 0;
  sim::Signal changed_;
  sim::FiberGroup fibers_{process_};
};

}  // namespace revenant::engine
