#pragma once

#include <ctime>
#include <map>
#include <string>

#include "sim/kernel/time.h"

namespace revenant::scenarios {

/// The dates that a store shows a program.
class Calendar {
 public:
  /// 2025-01-01 00:00:00 UTC.
  static constexpr std::chrono::seconds kStartOfRuns{1'735'689'600};

  /// For a program on the real clock, an instant has the real date at which the run came to it.
  explicit Calendar(bool is_real) : is_real_(is_real) { mark({}); }

  /// Says that the run has come to `now`.
  void mark(sim::Instant now) {
    if (is_real_)
      real_dates_[now] = std::chrono::duration_cast<sim::Duration>(
          std::chrono::system_clock::now().time_since_epoch());
  }

  /// Moves every later date on by `span`, in no simulated time. It is not for the real clock.
  void jump(sim::Instant now, sim::Duration span) {
    skipped_.insert_or_assign(now, skipped_by(now) + span);
  }

  /// The sum of the jumps up to `time`.
  [[nodiscard]] sim::Duration skipped_by(sim::Instant time) const {
    return std::prev(skipped_.upper_bound(time))->second;
  }

  [[nodiscard]] std::time_t unix_time(sim::Instant time) const {
    return since_1970(time) / std::chrono::seconds(1);
  }
  [[nodiscard]] std::int64_t unix_milliseconds(sim::Instant time) const {
    return since_1970(time) / std::chrono::milliseconds(1);
  }

  /// As it was when the run came to `time`.
  [[nodiscard]] Calendar as_of(sim::Instant time) const;

 private:
  [[nodiscard]] sim::Duration since_1970(sim::Instant time) const {
    return is_real_ ? std::prev(real_dates_.upper_bound(time))->second
                    : kStartOfRuns + time.time_since_epoch() + skipped_by(time);
  }

  bool is_real_;
  std::map<sim::Instant, sim::Duration> real_dates_;
  std::map<sim::Instant, sim::Duration> skipped_{{sim::Instant{}, sim::Duration{}}};
};

[[nodiscard]] std::string http_date(std::time_t time);
[[nodiscard]] std::string iso_date(std::time_t time);

}  // namespace revenant::scenarios
