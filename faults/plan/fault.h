#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "faults/plan/fault_kind.h"
#include "sim/history/history.h"
#include "sim/kernel/time.h"

namespace revenant::faults {

/// The name of a fault point, which stays the same when unrelated code changes.
struct PointName {
  std::string scope;
  std::string operation;
  std::uint32_t ordinal = 1;
  sim::Moment moment = sim::Moment::request;

  [[nodiscard]] static PointName of(const sim::FaultPoint& point) {
    return {point.scope->path(), std::string(point.operation->name), point.ordinal, point.moment};
  }

  [[nodiscard]] static PointName of(const sim::PassedPoint& point, const sim::History& history) {
    return {history.scopes.at(raw(point.scope)), std::string(point.operation->name), point.ordinal,
            point.moment};
  }

  /// Equals `sim::FaultPoint::hash` at the point so named.
  [[nodiscard]] std::uint64_t hash() const {
    return sim::point_hash(
        sim::call_hash(sim::hash_bytes(scope), sim::hash_name(operation), ordinal), moment);
  }

  friend bool operator==(const PointName&, const PointName&) = default;
};

/// When a fault ends: after a time or at a point, whichever is first, and at the latest at calm.
struct Release {
  std::optional<sim::Duration> after{};
  std::optional<PointName> at{};

  [[nodiscard]] bool is_stated() const { return after || at; }
  friend bool operator==(const Release&, const Release&) = default;
};

/// The second act of a pause: the woken actor makes `calls` calls in no time, and waits again.
struct Burst {
  std::int64_t calls = 1;
  Release until{};
  friend bool operator==(const Burst&, const Burst&) = default;
};

/// An action at a point. Each field says which kinds read it.
struct Fault {
  FaultKind kind = FaultKind::crash;
  PointName at;
  std::string host{};           ///< Host faults: the victim. Empty for the caller at the point.
  Release until{};              ///< Kinds that last.
  std::optional<Burst> then{};  ///< `pause`
  std::string peers{};          ///< Partitions: a host or a role. Empty for everyone.
  bool inbound = false;         ///< `one_way_partition`: cuts what it receives, not what it sends.
  std::int64_t factor = 1;      ///< `slow_host`
  std::int64_t drift_ppm = 0;   ///< `clock_drift`
  sim::Duration offset{};       ///< `clock_offset`

  [[nodiscard]] bool lasts() const {
    return info(kind).lasts && (until.is_stated() || !is_outage(kind));
  }
  friend bool operator==(const Fault&, const Fault&) = default;
};

using Plan = std::vector<Fault>;

/// Announced in the history when the plan's entry `index` strikes.
struct FaultStruck {
  std::size_t index = 0;
};

/// Announced when an entry that lasts is released.
struct FaultEnded {
  std::size_t index = 0;
};

}  // namespace revenant::faults
