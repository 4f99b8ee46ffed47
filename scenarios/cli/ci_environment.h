#pragma once

#include <optional>
#include <string>

#include "faults/search/shard.h"
#include "reports/results/shard.h"

/// What schedulers and CI servers say in the environment. These throw `BadInput`.
namespace revenant::scenarios {

/// None if it is not set, or empty.
[[nodiscard]] std::optional<std::string> environment_variable(const char* name);

/// "2/4", or "auto".
[[nodiscard]] faults::Shard parse_shard(const std::string& text);

/// For a hash, or "auto". A short hash gives the same as a long one.
[[nodiscard]] std::uint64_t first_seed_of_commit(const std::string& text);

[[nodiscard]] inline bool is_on_github() {
  return environment_variable("GITHUB_ACTIONS") == "true";
}

}  // namespace revenant::scenarios
