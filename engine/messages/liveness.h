#pragma once

#include <algorithm>
#include <cstdint>

#include "engine/config/settings.h"
#include "sim/cluster/process.h"

namespace revenant::engine {

/// Drawn anew at every start of a program, so that its peers can tell that it has restarted.
/// A request that names another instance gets `not_found`.
enum class InstanceId : std::uint64_t {};

/// Asks a program whether it is there, and which instance it is.
struct Hello {
  static constexpr sim::Operation kOperation{"hello", sim::Operation::kBackground};
  using Reply = InstanceId;
};

/// Draws the program's instance id, and answers `Hello` with it from now on.
inline InstanceId introduce(sim::Process& process) {
  const InstanceId instance{process.random("instance").next()};
  process.serve<Hello>([instance](const Hello&) { return instance; });
  return instance;
}

/// How long the reply to a message may take, beyond the time that a long poll is held.
inline constexpr sim::Duration kReplyTimeout = std::chrono::seconds(2);

/// Sends `request` again and again until it is answered, `stopped()` holds, or the peer has been
/// silent for the failure time-out. The peer may hold the request for `held`.
template <sim::Request Message, class Stopped>
[[nodiscard]] sim::Result<typename Message::Reply> call_until_silent(sim::Process& process,
                                                                     sim::HostId to,
                                                                     const Message& request,
                                                                     sim::Duration held,
                                                                     const Stopped& stopped) {
  const sim::LocalTime deadline =
      process.now() + process.knobs().duration(settings::failure_timeout);
  for (;;) {
    auto reply =
        process.call(to, request, std::min(held + kReplyTimeout, deadline - process.now()));
    if (reply || reply.error() != sim::Error::timed_out || process.now() >= deadline || stopped())
      return reply;
  }
}

}  // namespace revenant::engine
