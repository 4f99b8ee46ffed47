#pragma once

#include <span>
#include <vector>

#include "faults/plan/fault.h"

namespace revenant::faults {

/// Some kinds of fault that look alike to the code under test. The search counts its tries by
/// these, so that four ways to lose a host do not get four times the effort.
struct Attack {
  enum class Manner : std::uint8_t {
    once,
    on_every_try,  ///< The retries fail too, so that the caller sees the error.
    in_doubt,      ///< At times they do, after a first try that took effect.
    on_callee,     ///< The victim is the host that gets the message.
  };

  std::uint64_t share = 0;  ///< Of the tries at one kind of point.
  std::vector<FaultKind>
      kinds;  ///< The first is typical, and one that is repeated is drawn more often.
  Manner manner = Manner::once;

  /// If a job is meant to survive any number of them: how often they come in a volley.
  std::uint64_t volleys = 0;

  /// Whether `kind` serves this attack at `point`.
  [[nodiscard]] bool fits(FaultKind kind, const sim::PassedPoint& point) const;

  /// `share`, scaled by how much can go wrong at `point`.
  [[nodiscard]] std::uint64_t share_at(const sim::PassedPoint& point) const;
};

/// How much can go wrong at a call, from 1 to 4.
[[nodiscard]] std::uint64_t weight_of(const sim::Operation& operation);

[[nodiscard]] std::span<const Attack> attacks();

}  // namespace revenant::faults
