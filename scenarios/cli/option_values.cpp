#include "scenarios/cli/option_values.h"

#include <charconv>

#include "faults/input/bad_input.h"

namespace revenant::scenarios {

std::uint64_t parse_number(std::string_view option, std::string_view text, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || rest != text.end() || number < least || number > most)
    throw faults::BadInput("{}: expected a whole number from {} to {}, found \"{}\"", option, least,
                           most, text);
  return number;
}

std::chrono::microseconds parse_span(std::string_view option, std::string_view text) {
  const auto span = sim::parse_duration(text);
  if (!span || span->count() <= 0)
    throw faults::BadInput(
        "{}: expected a time with its unit, such as 30s, 10m or 2h, found \"{}\"", option, text);
  return *span;
}

SeedOptions parse_seeds(std::string_view text) {
  const auto dots = text.find("..");
  if (dots == std::string_view::npos) return {std::nullopt, parse_number("--seeds", text, 1)};
  const std::uint64_t first = parse_number("--seeds A..B", text.substr(0, dots));
  const std::uint64_t last =
      parse_number("--seeds A..B", text.substr(dots + 2), first, UINT64_MAX - (first == 0 ? 1 : 0));
  return {first, last - first + 1};
}

}  // namespace revenant::scenarios
