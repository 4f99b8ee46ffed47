#pragma once

#include <cstdint>

#include "model/protocol/ids.h"
#include "sim/hooks/operation.h"

/// The messages of the commit policies. Each may arrive late or twice without harm.
namespace revenant::engine {

enum class Permission : std::uint8_t { refused, granted, not_yet };

/// From an attempt to its coordinator, before its task commit.
struct AskToCommit {
  static constexpr sim::Operation kOperation{"commit.ask", sim::Operation::kWrites};
  using Reply = Permission;
  model::AttemptId attempt;
};

/// What a resource manager thinks of a coordinator.
enum class CoordinatorStatus : std::uint8_t {
  replaced,
  may_run,
  must_settle,  ///< A predecessor has said that the job is not to run again.
};

/// From a coordinator to the job's client, which stands for the resource manager.
struct CoordinatorHeartbeat {
  static constexpr sim::Operation kOperation{"job.heartbeat", sim::Operation::kBackground};
  using Reply = CoordinatorStatus;
  model::JobId job{};
  model::JobAttempt attempt{};
  bool is_last = false;  ///< The coordinator is about to report the job's end.
};

}  // namespace revenant::engine
