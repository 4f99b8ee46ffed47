#pragma once

#include "reports/results/hunt.h"
#include "scenarios/campaign/options.h"
#include "scenarios/spec/scenario.h"

namespace revenant::scenarios {

struct HuntRequest : WorkOptions {
  std::uint64_t first_seed = 1;
  std::uint64_t most_runs = 100'000;  ///< For each bug.
};

/// The planted bugs that have `names`; all if there are none. Throws `BadInput`.
[[nodiscard]] sim::Catalog<sim::Bug> bugs_named(const std::vector<std::string>& names);

/// Turns each of `bugs` on alone, and fuzzes until it breaks its property. Throws `BadInput`.
[[nodiscard]] reports::Hunt hunt_bugs(const sim::Catalog<sim::Bug>& bugs,
                                      const HuntRequest& request, const Registry& registry);

[[nodiscard]] reports::ExitStatus exit_status_of(const reports::Hunt& hunt);

}  // namespace revenant::scenarios
