#pragma once

#include "properties/core/obligation.h"
#include "reports/results/goals.h"
#include "scenarios/query/load/query_scenario.h"
#include "scenarios/spec/scenario.h"

namespace revenant::scenarios {

/// Scenarios with tables and statements. It takes any scenario, and so comes last in a registry.
[[nodiscard]] SystemKind query_kind();

/// What each of a scenario's jobs owes.
using ObligationSpan = std::span<const properties::Obligation>;

/// Adds what runs of `scenario` must test.
void add_goals(const QueryScenario& scenario, ObligationSpan owed, reports::Goals& goals);

/// What the user should know of a scenario before trusting a pass.
[[nodiscard]] std::vector<std::string> caveats_of(const QueryScenario& scenario,
                                                  ObligationSpan owed);

/// Throws `BadInput` if it is known before any run that a planted bug cannot act, or that rows
/// would be written where none are expected.
void refuse_untestable(const QueryScenario& scenario, ObligationSpan owed,
                       const faults::JsonValue& root);

}  // namespace revenant::scenarios
