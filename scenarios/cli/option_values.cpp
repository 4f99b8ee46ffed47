#include "scenarios/cli/option_values.h"

#include <charconv>

#include <fmt/core.h>

#include "faults/input/bad_input.h"
#include "scenarios/cli/ci_environment.h"
#include "scenarios/cli/commands.h"
#include "scenarios/runner/console.h"

namespace revenant::scenarios {

std::uint64_t parse_number(std::string_view option, std::string_view text, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc{} || rest != text.end() || number < least || number > most) {
    throw faults::BadInput(fmt::format("{}: expected a whole number from {} to {}, found \"{}\"",
                                       option, least, most, text));
  }
  return number;
}

std::chrono::microseconds parse_span(std::string_view option, std::string_view text) {
  const auto span = sim::parse_duration(text);
  if (!span || span->count() <= 0) {
    throw faults::BadInput(fmt::format(
        "{}: expected a time with its unit, such as 30s, 10m or 2h, found \"{}\"", option, text));
  }
  return *span;
}

SeedRange parse_seeds(const Arguments& arguments) {
  constexpr std::uint64_t kUsualSeeds = 100;
  if (arguments.seed) return {parse_number("--seed", *arguments.seed), 1};
  const std::uint64_t start =
      arguments.from_commit ? first_seed_of_commit(*arguments.from_commit) : 1;
  const std::uint64_t most = UINT64_MAX - start + 1;
  if (!arguments.seeds) return {start, arguments.time ? most : kUsualSeeds};
  const std::string_view text = *arguments.seeds;
  const auto dots = text.find("..");
  if (dots == std::string_view::npos) return {start, parse_number("--seeds", text, 1, most)};
  if (arguments.from_commit)
    throw faults::BadInput("--from-commit chooses the first seed, so --seeds takes only a number");
  const std::uint64_t first = parse_number("--seeds A..B", text.substr(0, dots));
  const std::uint64_t last =
      parse_number("--seeds A..B", text.substr(dots + 2), first, UINT64_MAX - (first == 0 ? 1 : 0));
  return {first, last - first + 1};
}

SweepOptions parse_pace(const Arguments& arguments, SeedRange seeds) {
  constexpr std::uint64_t kMostJobs = 512;
  SweepOptions options{seeds};
  if (arguments.time) options.time_limit = parse_span("--time", *arguments.time);
  options.jobs = arguments.jobs ? parse_number("--jobs", *arguments.jobs, 1, kMostJobs)
                                : std::min(usable_processors(), kMostJobs);
  options.hang_after = parse_span("--hang-after", arguments.hang_after);
  options.interrupted = InterruptTrap::sprung;
  return options;
}

PursuitOptions parse_pursuit(const Arguments& arguments) {
  PursuitOptions options{.hang_after = parse_span("--hang-after", arguments.hang_after),
                         .build = build_commit(),
                         .interrupted = InterruptTrap::sprung};
  if (arguments.shrink_runs)
    options.shrink_runs = parse_number("--shrink-runs", *arguments.shrink_runs, 1);
  if (arguments.no_shrink) options.shrink_runs = 0;
  return options;
}

ReplayOptions parse_replay(const Arguments& arguments) {
  ReplayOptions options{.filter = {arguments.host, arguments.attempt, arguments.path},
                        .hang_after = parse_span("--hang-after", arguments.hang_after),
                        .in_process = arguments.in_process || arguments.stop_at.has_value()};
  if (arguments.trace || arguments.host || arguments.attempt || arguments.path)
    options.view = ReplayOptions::View::events;
  if (arguments.points) options.view = ReplayOptions::View::points;
  if (arguments.stop_at)
    options.stop_at = sim::EventId{parse_number("--stop-at", *arguments.stop_at, 1)};
  if (const auto& attempt = arguments.attempt;
      attempt &&
      (attempt->empty() || attempt->find_first_not_of("0123456789.") != std::string::npos)) {
    throw faults::BadInput(fmt::format(
        "--attempt: expected an attempt such as 3.1, or a unit such as 3, found \"{}\"", *attempt));
  }
  return options;
}

}  // namespace revenant::scenarios
