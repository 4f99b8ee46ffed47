#pragma once

#include <revenant/registry.h>

#include "scenarios/query/load/query_scenario.h"

/// Stands between the installed headers, which are a promise, and the code behind them, which is
/// not.
namespace revenant::scenarios::package {

[[nodiscard]] engine::CommitterType adapt(const Committer& committer);
[[nodiscard]] properties::Property adapt(const Property& property);
[[nodiscard]] scenarios::Protocol adapt(const revenant::Protocol& protocol);

/// All that is built in, and then the user's. Throws `BadInput` for a name that is taken, and for
/// anything that lacks a part.
[[nodiscard]] scenarios::Registry adapt(const revenant::Registry& own);

[[nodiscard]] inline Attempt to_public(const model::AttemptId& attempt) {
  return {to_string(attempt), std::to_string(number(attempt.unit))};
}

}  // namespace revenant::scenarios::package
