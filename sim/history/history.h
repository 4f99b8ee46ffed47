#pragma once

#include <any>
#include <cstdint>
#include <deque>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "sim/history/event.h"
#include "sim/history/store_change.h"
#include "sim/history/store_usage.h"
#include "sim/hooks/fault_point.h"
#include "sim/hooks/probe.h"

namespace revenant::sim {

/// What judges read: a store's change, or a fact that a program or the fault executor announced.
struct Record {
  EventId event{};
  EventId cause{};  ///< Changes with the same cause happened as one atomic step.
  Instant time{};
  HostId host{};  ///< The caller, or the announcer.
  std::variant<StoreChange, std::any> what;
  FactKind kind{};

  [[nodiscard]] const StoreChange* change() const { return std::get_if<StoreChange>(&what); }

  template <class Fact>
  [[nodiscard]] const Fact* fact() const {
    return std::any_cast<Fact>(std::get_if<std::any>(&what));
  }
};

/// A fault point that a run passed.
struct PassedPoint {
  ScopeId scope{};
  const Operation* operation = nullptr;
  std::uint32_t ordinal = 0;
  Moment moment = Moment::request;
  HostId caller{};
  HostId callee{};
  Instant time{};
  EventId after{};                     ///< The last event before it.
  std::span<const std::string> paths;  ///< They live as long as the history, or a copy of it.
};

/// The first time that a run hit a probe.
struct ProbeHit {
  const Probe* probe = nullptr;
  EventId after{};
};

/// A timer that a real program had running when it made a request.
struct Deadline {
  HostId host{};
  Instant seen{};
  Instant due{};
};

enum class Recording : std::uint8_t {
  brief,  ///< Events only feed the digest.
  full,   ///< Events and points are kept too.
};

/// What happened in a run.
struct History {
  std::vector<Record> records;
  std::vector<Event> events;        ///< Empty unless the recording is full.
  std::vector<PassedPoint> points;  ///< Likewise.
  std::vector<std::string> hosts;   ///< By `HostId`.
  std::vector<std::string> roles;   ///< By `HostId`.
  std::vector<std::string> scopes;  ///< By `ScopeId`; empty unless the recording is full.
  StoreUsage usage;
  std::vector<ProbeHit> probe_hits;
  std::shared_ptr<std::deque<std::vector<std::string>>> paths_of_calls;

  bool has_programs = false;            ///< Real ones. The next four are about them.
  std::vector<Deadline> deadlines;      ///< Empty unless the recording is full.
  std::set<std::string> unimplemented;  ///< What they asked of a front end, and we lack.
  std::set<std::string> caveats;        ///< Lines for the report.
  std::string state_out_of_reach;       ///< A local file that their commits have changed.

  std::uint64_t event_count = 0;
  std::uint64_t digest = 0;
};

}  // namespace revenant::sim
