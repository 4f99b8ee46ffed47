#pragma once

#include <map>
#include <string>

#include "scenarios/frontends/http/http_messages.h"
#include "sim/kernel/time.h"

namespace revenant::scenarios {

/// Decides when a program's waits end later than it has asked, as any real wait may. An `identity`
/// is the same when a request is repeated.
class Pacing {
 public:
  /// How far the length of the program's back-offs can be trusted to repeat.
  enum class Jitter : std::uint8_t {
    repeats,
    races,     ///< Its threads race for random draws.
    unseeded,  ///< It is on the real clock, or draws where no seed reaches.
  };

  /// For a step that begins at `now`.
  explicit Pacing(sim::Uptime now = {}) : progress_at_(now), request_at_(now) {}

  /// Returns how long to hold the request back, which is only for a poll without any sleep.
  [[nodiscard]] sim::Duration note_request(const std::string& identity, sim::Uptime now);

  void note_response(const std::string& identity, const ReceivedRequest& request,
                     const ServedResponse& response, Jitter jitter, sim::Uptime now);

  void note_timer() { ++silent_timers_; }

  /// Whether it has repeated requests, or woken without any, for so long that waits are lengthened.
  [[nodiscard]] bool stretches_polls() const;
  [[nodiscard]] bool stretches_timers() const;

  /// When to fire a timer that is due at `due`.
  [[nodiscard]] sim::Uptime when_to_fire(sim::Uptime due, sim::Uptime now) const;

  /// How long a wait lasts that took `real` on the real clock.
  [[nodiscard]] sim::Duration span_of_real_wait(sim::Duration real, sim::Uptime now) const;

 private:
  [[nodiscard]] sim::Duration slack(sim::Uptime now) const;

  std::map<std::string, std::int64_t> failures_;  ///< In a row, of each request of this step.
  std::string awaited_retry_;
  sim::Uptime retry_not_before_;
  std::int64_t repeats_ = 0;        ///< Since its last new request or successful write.
  std::int64_t silent_timers_ = 0;  ///< Since its last request.
  sim::Uptime progress_at_;
  sim::Uptime request_at_;
  sim::Uptime response_at_;
};

}  // namespace revenant::scenarios
