#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "faults/plan/fault_kind.h"
#include "sim/hooks/knob.h"
#include "sim/kernel/time.h"

namespace revenant::faults {

/// A role whose hosts the swarm may crash, pause, slow down and cut off.
struct Victims {
  std::string role;
  std::uint64_t percent_of_seeds = 100;
  std::vector<std::string> talks_to{};  ///< The roles to cut it off from; repeat one to favour it.
};

/// What a workload promises to survive: the bounds of the `tolerable` profile.
struct Tolerance {
  std::string role{};      ///< Of the hosts that may be lost.
  std::string cut_from{};  ///< The role that they may be cut off from, beside everyone.
  std::int64_t hosts_lost = 0;
  std::vector<std::string>
      losses_only_in{};  ///< If any, the scopes within which hosts may be lost.
  std::int64_t call_faults_per_scope = 0;
  sim::Duration longest_delay = std::chrono::seconds(1);

  friend bool operator==(const Tolerance&, const Tolerance&) = default;
};

/// What the random profiles and the explorer need to know about a workload.
struct FaultSurface {
  std::vector<Victims> victims;
  sim::Duration longest_timeout = std::chrono::seconds(30);
  Tolerance tolerance{};
  /// The messages that, beside store calls, get faults when several are placed. Empty for all.
  std::vector<std::string> commit_messages{};
  /// Values, such as a faster heartbeat, that a case should not depend on.
  sim::KnobValues other_timing{};
  /// How long a store's client waits for one reply, where that outlasts `longest_timeout`.
  sim::Duration store_timeout{};

  /// How long a correct host may wait out what a lost one holds, where that outlasts both. Only the
  /// end of a run waits so long, and no fault.
  sim::Duration longest_sleep{};

  /// Whether its hosts commit on their own, so that a write whose outcome is in doubt tests more
  /// than a lost host does.
  bool commits_alone = false;

  /// The labels of scopes whose number counts tries from 0, such as "attempt".
  std::vector<std::string> retried_scopes{};

  /// How often a call to a store, and a message, is sent before its caller gives up. 0 if unknown.
  std::int64_t store_tries = 0;
  std::int64_t message_tries = 0;

  /// The longest that a correct host may do nothing.
  [[nodiscard]] sim::Duration longest_wait() const {
    return std::max(longest_timeout, store_timeout);
  }
};

}  // namespace revenant::faults
