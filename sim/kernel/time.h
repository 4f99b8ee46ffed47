#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace revenant::sim {

using Duration = std::chrono::microseconds;

struct TrueClock {};
struct HostClock {};
struct MonotonicClock {};

/// True simulated time since the start of the run. Programs on hosts never see it.
using Instant = std::chrono::time_point<TrueClock, Duration>;

/// A reading of one host's clock, which may be offset and may drift.
using LocalTime = std::chrono::time_point<HostClock, Duration>;

/// A reading of one host's monotonic clock, which may drift and never jumps.
using Uptime = std::chrono::time_point<MonotonicClock, Duration>;

inline constexpr Instant kNever = Instant::max();

/// The longest duration that input may state; sums of such durations cannot overflow.
inline constexpr Duration kLongestDuration = std::chrono::hours(24 * 365);

/// Reads "250ms", "1.5s" or "-10m". The units are us, ms, s, m, h and d.
[[nodiscard]] std::optional<Duration> parse_duration(std::string_view text);

/// Writes text that `parse_duration` reads back exactly.
[[nodiscard]] std::string format_duration(Duration duration);

[[nodiscard]] inline double in_seconds(Duration duration) {
  return std::chrono::duration<double>(duration).count();
}

}  // namespace revenant::sim
