#pragma once

#include <cstdint>
#include <optional>

#include "sim/hooks/operation.h"
#include "sim/kernel/ids.h"
#include "sim/kernel/result.h"
#include "sim/kernel/time.h"

namespace revenant::sim {

enum class EventKind : std::uint8_t {
  sent,       ///< A request left its caller.
  arrived,    ///< It reached the callee.
  answered,   ///< The reply reached the caller.
  lost,       ///< A request or reply vanished.
  timed_out,  ///< The caller stopped waiting.
  crashed,
  restarted,
  paused,
  resumed,
  recorded,  ///< A store changed, or something was announced: see `Record`.
};

/// One step of a run. Fixed in size, and turned into text only on replay.
struct Event {
  EventKind kind = EventKind::recorded;
  std::optional<Error> error{};
  HostId host{};
  HostId peer{};
  ScopeId scope{};
  std::uint32_t ordinal = 0;
  const Operation* operation = nullptr;
  EventId cause{};
  Instant time{};
  std::uint64_t digest = 0;  ///< Of the run, up to and including this event.
};

}  // namespace revenant::sim
