#pragma once

#include "scenarios/campaign/options.h"
#include "scenarios/experiments/verdict_matrix.h"
#include "scenarios/spec/scenario.h"

namespace revenant::scenarios {

/// An empty filter lets everything through.
struct MatrixRequest : WorkOptions {
  std::vector<std::string> committers;
  std::vector<std::string> stores;
  std::vector<std::string> policies;
  std::vector<std::string> names;
  MatrixBudget budget;
  bool attributes = false;  ///< Those of the committer paper, in place of verdicts.
};

/// Throws `BadInput` before it has run anything.
[[nodiscard]] reports::Matrix search_matrix(const MatrixRequest& request, const Registry& registry);

}  // namespace revenant::scenarios
