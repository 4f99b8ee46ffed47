#pragma once

#include <map>
#include <optional>
#include <vector>

#include "engine/exchange/output_buffer.h"
#include "engine/worker/split_queue.h"
#include "sim/cluster/fiber_group.h"

namespace revenant::engine {

/// Runs the lifespans that one coordinator gives to one worker. A task that nobody has polled for
/// four failure time-outs stops by itself.
class Task {
 public:
  Task(sim::Process& process, model::TaskId id, SharedJob job);

  /// Applies each update once, however often it arrives.
  void update(const UpdateTask& update);

  /// Blocks until there is news, for at most a heartbeat.
  [[nodiscard]] TaskStatus poll(std::size_t completions_seen);

  [[nodiscard]] OutputBuffer& output() { return output_; }

  /// The consumer has all the output.
  void finish();

  /// Tells the attempts to stop. Each goes on with the step that it is in.
  void fail(Failure failure);

 private:
  void run(const model::AttemptId& attempt, SplitQueue& splits);
  void watch_for_abandonment();

  sim::Process& process_;
  model::TaskId id_;
  SharedJob job_;
  OutputBuffer output_;
  std::map<model::AttemptId, SplitQueue> splits_;
  std::vector<model::AttemptId> completed_;
  std::optional<Failure> failure_;
  std::uint64_t last_update_ = 0;
  std::uint64_t polls_ = 0;
  bool ended_ = false;
  sim::Signal changed_;
  sim::FiberGroup fibers_{process_};
};

}  // namespace revenant::engine
