#pragma once

#include <chrono>
#include <optional>

#include "engine/messages/commit_messages.h"
#include "engine/messages/liveness.h"
#include "sim/cluster/process.h"

namespace revenant::engine {

/// What a coordinator knows of whether it is still the job's. Heartbeats are sent only
/// when something depends on one. A pause after a heartbeat defeats it.
class HeartbeatLease {
 public:
  HeartbeatLease(sim::Process& process, sim::HostId client, model::JobId job,
                 model::JobAttempt attempt)
      : process_(process), client_(client), heartbeat_{job, attempt} {}

  /// Whether a heartbeat of the last ten seconds has confirmed it. Sends one if none has.
  [[nodiscard]] bool is_recent() {
    if (!is_within_window()) beat();
    return !is_replaced() && is_within_window();
  }

  /// Blocks until a new heartbeat is answered, and returns whether that confirms it.
  [[nodiscard]] bool confirm() {
    while (!is_replaced() && !beat()) {
    }
    return !is_replaced();
  }

  /// The same, and no successor may run the job again.
  [[nodiscard]] bool resign() {
    heartbeat_.is_last = true;
    return confirm();
  }

  [[nodiscard]] bool is_replaced() const { return standing_ == CoordinatorStatus::replaced; }
  [[nodiscard]] bool may_run() const { return standing_ == CoordinatorStatus::may_run; }

 private:
  static constexpr sim::Duration kWindow = std::chrono::seconds(10);

  [[nodiscard]] bool is_within_window() const {
    return last_answered_ && process_.now() - *last_answered_ <= kWindow;
  }

  bool beat() {
    const sim::LocalTime sent = process_.now();
    const auto standing = process_.call(client_, heartbeat_, kReplyTimeout);
    if (!standing) return false;
    if (!is_replaced()) standing_ = *standing;
    last_answered_ = sent;
    return true;
  }

  sim::Process& process_;
  sim::HostId client_;
  CoordinatorHeartbeat heartbeat_;
  CoordinatorStatus standing_ = CoordinatorStatus::may_run;
  std::optional<sim::LocalTime> last_answered_;
};

}  // namespace revenant::engine
