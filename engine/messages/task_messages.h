#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/messages/failure.h"
#include "engine/messages/job_spec.h"
#include "engine/messages/liveness.h"

/// From a coordinator to a worker. Each may arrive late or twice without harm.
namespace revenant::engine {

/// Names a task in one instance of a worker.
struct TaskHandle {
  model::TaskId id;
  InstanceId instance{};
};

struct CreateTask {
  static constexpr sim::Operation kOperation{"task.create", sim::Operation::kWrites};
  using Reply = InstanceId;
  model::TaskId id;
  SharedJob job;
};

/// Splits for an attempt. The first batch starts it.
struct SplitBatch {
  model::AttemptId attempt;
  std::vector<std::string> paths;
  bool no_more_splits = false;
};

/// Updates are numbered from 1, and the next is sent only once the last was answered.
struct UpdateTask {
  static constexpr sim::Operation kOperation{"task.update", sim::Operation::kWrites};
  using Reply = sim::Done;
  TaskHandle task;
  std::uint64_t sequence = 0;
  std::vector<SplitBatch> batches;
  bool no_more_lifespans = false;
};

struct TaskStatus {
  std::vector<model::AttemptId> completed;  ///< Attempts whose output was delivered.
  std::optional<Failure> failure;
  bool finished = false;
};

/// A long poll for what has happened since the first `completions_seen`. It is the heartbeat.
struct PollTask {
  static constexpr sim::Operation kOperation{"task.poll", sim::Operation::kBackground};
  using Reply = TaskStatus;
  TaskHandle task;
  std::size_t completions_seen = 0;
};

/// Asks a task to stop. Its attempts notice between two steps of their work.
struct KillTask {
  static constexpr sim::Operation kOperation{"task.kill", sim::Operation::kWrites};
  using Reply = sim::Done;
  model::TaskId id;
};

}  // namespace revenant::engine
