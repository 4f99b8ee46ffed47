#pragma once

#include <optional>
#include <string>

#include "scenarios/runner/pursuit.h"

namespace revenant::scenarios {

struct FirstBreach {
  std::uint64_t runs = 0;  ///< Up to and with the finding's; or all that were made.
  std::optional<reports::Finding> finding{};
  /// The first of those runs that was nondeterministic, or else that gave no verdict.
  std::optional<reports::Breakage> breakage{};
};

/// Runs the seeds of `pace` in order until one breaks `property`, and shrinks that one. The result
/// does not depend on the number of processes.
[[nodiscard]] FirstBreach first_breach(const Inputs& inputs, const std::string& property,
                                       SweepOptions pace, const PursuitOptions& pursuit);

}  // namespace revenant::scenarios
