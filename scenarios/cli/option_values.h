#pragma once

#include <string>
#include <string_view>

#include "scenarios/cli/arguments.h"
#include "scenarios/runner/pursuit.h"
#include "scenarios/runner/replay.h"
#include "scenarios/runner/sweep.h"

/// These throw `BadInput` naming the option.
namespace revenant::scenarios {

[[nodiscard]] std::uint64_t parse_number(std::string_view option, std::string_view text,
                                         std::uint64_t least = 0, std::uint64_t most = UINT64_MAX);

[[nodiscard]] std::chrono::microseconds parse_span(std::string_view option, std::string_view text);

/// The seeds that `--seed`, `--seeds` and `--time` ask for.
[[nodiscard]] SeedRange parse_seeds(const Arguments& arguments);

/// These stop at Ctrl-C while an `InterruptTrap` lives.
[[nodiscard]] SweepOptions parse_pace(const Arguments& arguments, SeedRange seeds);
[[nodiscard]] PursuitOptions parse_pursuit(const Arguments& arguments);

/// All but which run to make.
[[nodiscard]] ReplayOptions parse_replay(const Arguments& arguments);

}  // namespace revenant::scenarios
