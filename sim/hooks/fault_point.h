#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "sim/hooks/lag.h"
#include "sim/hooks/operation.h"
#include "sim/kernel/ids.h"
#include "sim/kernel/result.h"
#include "sim/kernel/scope.h"

namespace revenant::sim {

enum class Moment : std::uint8_t {
  request,  ///< The request is about to leave the caller.
  effect,   ///< It has arrived, and is about to take effect.
  reply,    ///< It has had its effect, and the reply is about to leave.
};

/// The hash of a call's name: its scope, its operation, and its ordinal within both.
[[nodiscard]] constexpr std::uint64_t call_hash(std::uint64_t scope, std::uint64_t operation,
                                                std::uint32_t ordinal) {
  return mix(scope ^ operation, ordinal);
}

[[nodiscard]] constexpr std::uint64_t point_hash(std::uint64_t call, Moment moment) {
  return call + raw(moment);
}

/// One moment of one call: a place where a fault can strike. No two in a run share a name.
struct FaultPoint {
  const Scope* scope = nullptr;
  const Operation* operation = nullptr;
  std::uint32_t ordinal = 0;
  Moment moment = Moment::request;
  std::uint64_t call = 0;  ///< See `call_hash`.
  HostId caller{};
  HostId callee{};
  std::string_view touches;  ///< The path or key of a store call.

  [[nodiscard]] std::uint64_t hash() const { return point_hash(call, moment); }
};

/// What becomes of a call at a point.
struct Disposition {
  std::optional<Error> error;    ///< The caller gets this. At `request`, there is no effect.
  bool lost = false;             ///< The request or reply vanishes.
  bool held = false;             ///< It waits for `Network::release`.
  bool duplicated = false;       ///< The request arrives twice.
  bool partial = false;          ///< A batch or a read is done only in part.
  bool conflicts = false;        ///< A conditional write is refused for a race.
  bool instant = false;          ///< The whole call takes no time.
  alignas(sizeof(Lag)) Lag lag;  ///< Aligned so that it is cleared, and then read, in one piece.
};

/// Is shown every fault point.
class Interceptor {
 public:
  virtual ~Interceptor() = default;

  /// May act on hosts and links. Must not block.
  virtual void at(const FaultPoint& point, Disposition& disposition) = 0;
};

}  // namespace revenant::sim
