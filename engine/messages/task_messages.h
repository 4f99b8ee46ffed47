#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/messages/job_spec.h"
#include "engine/messages/liveness.h"
#include "engine/operators/core/failure.h"
#include "model/table/manifest.h"

/// From a coordinator to a worker. Each may arrive late or twice without harm.
namespace revenant::engine {

/// Names a task in one instance of a worker.
struct TaskHandle {
  model::TaskId id;
  InstanceId instance{};
};

/// Where the pages of a task can be pulled.
struct SourceAddress {
  TaskHandle task;
  sim::HostId host{};
};

/// A task's place among those of its stage, and so the buffer that it reads in every producer.
enum class Partition : std::uint32_t {};

/// For each stage of a section and each partition, whether it has a task. One has none if its
/// units were all complete when the section started over.
using Wiring = std::map<model::StageId, std::vector<bool>>;
using SharedWiring = std::shared_ptr<const Wiring>;

struct CreateTask {
  static constexpr sim::Operation kOperation{"task.create", sim::Operation::kWrites};
  using Reply = InstanceId;
  model::TaskId id;
  SharedJob job;
  Partition partition{};
  SharedWiring wiring;
  sim::HostId coordinator{};
};

/// Splits for one scan of an attempt. The first batch starts it.
struct SplitBatch {
  model::AttemptId attempt;
  model::ScanId scan{};
  std::vector<model::Split> splits{};
  bool no_more_splits = false;
  model::SharedManifest manifest{};  ///< For a scan of a relation.
};

/// Updates are numbered from 1, and the next is sent only once the last was answered.
struct UpdateTask {
  static constexpr sim::Operation kOperation{"task.update", sim::Operation::kWrites};
  using Reply = sim::Done;
  TaskHandle task;
  std::uint64_t sequence = 0;
  std::vector<SplitBatch> batches;
  std::vector<SourceAddress> sources;
  bool no_more_lifespans = false;
  SharedMembers members;  ///< As the coordinator knows them.
};

/// An attempt that has ended. Unless it was refused permission to commit or has failed, its output
/// was delivered.
struct Completion {
  model::AttemptId attempt;
  bool was_refused = false;
  std::optional<Failure> failure{};  ///< Only in a plan that retries every task.
};

struct TaskStatus {
  std::vector<Completion> completed;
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
