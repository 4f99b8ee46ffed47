#pragma once

#include "scenarios/campaign/options.h"

/// These throw `BadInput` naming the option.
namespace revenant::scenarios {

[[nodiscard]] std::uint64_t parse_number(std::string_view option, std::string_view text,
                                         std::uint64_t least = 0, std::uint64_t most = UINT64_MAX);

[[nodiscard]] std::chrono::microseconds parse_span(std::string_view option, std::string_view text);

/// "100", or "5..9".
[[nodiscard]] SeedOptions parse_seeds(std::string_view text);

}  // namespace revenant::scenarios
