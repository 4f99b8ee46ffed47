#pragma once

#include <optional>

#include "engine/messages/job_spec.h"
#include "engine/messages/liveness.h"
#include "model/protocol/facts.h"

/// From a job's client to its coordinator. Each may arrive late or twice without harm.
namespace revenant::engine {

/// Attempt 0 runs the job; a later one takes over. Naming the instance keeps a restarted
/// coordinator from running the same attempt a second time.
struct SubmitJob {
  static constexpr sim::Operation kOperation{"job.submit", sim::Operation::kWrites};
  using Reply = sim::Done;
  InstanceId instance{};
  SharedJob job;
  model::JobAttempt attempt{};
  sim::HostId client{};
  SharedMembers members;
};

/// Nodes have joined or left. One that is older than what the coordinator knows is ignored.
struct SetMembers {
  static constexpr sim::Operation kOperation{"job.members", sim::Operation::kWrites};
  using Reply = sim::Done;
  model::JobId job{};
  SharedMembers members;
};

/// A long poll for the job's end. It is the coordinator's heartbeat.
struct PollJob {
  static constexpr sim::Operation kOperation{"job.poll", sim::Operation::kBackground};
  using Reply = std::optional<model::JobEnded::Ending>;
  model::JobId job{};
};

/// Aborts the job unless its commit has begun.
struct CancelJob {
  static constexpr sim::Operation kOperation{"job.cancel", sim::Operation::kWrites};
  using Reply = sim::Done;
  model::JobId job{};
};

}  // namespace revenant::engine
