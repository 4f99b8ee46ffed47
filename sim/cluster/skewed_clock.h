#pragma once

#include <cstdint>

#include "sim/kernel/time.h"

namespace revenant::sim {

/// A host's clock. A jump moves its readings; drift also stretches its sleeps and time-outs.
class SkewedClock {
 public:
  [[nodiscard]] LocalTime read(Instant now) const {
    return reading_ + scaled(now - read_at_, kMillion + drift_, kMillion);
  }

  /// The true time in which this clock advances by `span`.
  [[nodiscard]] Duration true_span(Duration span) const {
    return scaled(span, kMillion, kMillion + drift_);
  }

  [[nodiscard]] Uptime uptime(Instant now) const {
    return Uptime{read(now).time_since_epoch() - jumps_};
  }

  void jump(Duration offset) {
    reading_ += offset;
    jumps_ += offset;
  }

  /// From `now` on, the clock gains `parts_per_million`, which must exceed -1,000,000.
  void set_drift(Instant now, std::int64_t parts_per_million) {
    reading_ = read(now);
    read_at_ = now;
    drift_ = parts_per_million;
  }

 private:
  static constexpr std::int64_t kMillion = 1'000'000;

  [[nodiscard]] static Duration scaled(Duration span, std::int64_t times, std::int64_t over) {
    if (times == over) return span;
    return Duration{
        static_cast<std::int64_t>((__int128_t{span.count()} * times + over - 1) / over)};
  }

  LocalTime reading_;
  Instant read_at_;
  std::int64_t drift_ = 0;
  Duration jumps_{};
};

}  // namespace revenant::sim
