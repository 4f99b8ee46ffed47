#include "sim/kernel/time.h"

#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include <fmt/core.h>

namespace revenant::sim {

std::optional<Duration> parse_duration(std::string_view text) {
  static constexpr std::array<std::pair<std::string_view, double>, 7> kMicrosPerUnit{
      {{"us", 1}, {"ms", 1e3}, {"s", 1e6}, {"m", 6e7}, {"min", 6e7}, {"h", 36e8}, {"d", 864e8}}};
  double amount = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, amount, std::chars_format::fixed);
  if (error != std::errc{}) return std::nullopt;
  std::string_view unit(rest, end);
  if (unit.starts_with(' ')) unit.remove_prefix(1);
  for (const auto& [name, micros] : kMicrosPerUnit) {
    if (name == unit && std::abs(amount * micros) <= static_cast<double>(kLongestDuration.count()))
      return Duration{std::llround(amount * micros)};
  }
  return std::nullopt;
}

std::string format_duration(Duration duration) {
  const auto micros = duration.count();
  if (const auto days = std::chrono::floor<std::chrono::days>(duration);
      days == duration && days.count() > 1)
    return fmt::format("{}d", days.count());
  if (micros % 1'000'000 == 0) return fmt::format("{}s", micros / 1'000'000);
  if (micros % 1000 != 0) return fmt::format("{}us", micros);
  if (std::abs(micros) < 1'000'000) return fmt::format("{}ms", micros / 1000);
  return fmt::format("{}s", in_seconds(duration));
}

}  // namespace revenant::sim
