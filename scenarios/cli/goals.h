#pragma once

#include <string>
#include <vector>

#include "reports/results/goals.h"
#include "scenarios/cli/reporting.h"

namespace revenant::scenarios {

/// What runs of `scenario` must test, but for its statements and the number of seeds.
[[nodiscard]] reports::Goals goals_of(const Scenario& scenario);

/// The same with its statements.
[[nodiscard]] reports::Goals goals_of(const Loaded& loaded);

/// What the user should know of a scenario before trusting a pass.
[[nodiscard]] std::vector<std::string> caveats_of(const Loaded& loaded);

/// Throws `BadInput` if it is known before any run that a planted bug cannot act, or that rows
/// would be written where none are expected.
void refuse_hopeless(const Loaded& loaded);

}  // namespace revenant::scenarios
