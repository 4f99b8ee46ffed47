#pragma once

#include "engine/commit/committer.h"

namespace revenant::engine {

/// The safe committers with the planted bugs, each of which overrides a step. With no bug on, they
/// do exactly what the safe ones do.
[[nodiscard]] CommitterType fenced_mutant();
[[nodiscard]] CommitterType snapshot_mutant();

/// What runs in place of `type` in a scenario with planted bugs. That is `type` if it has no
/// mutant.
[[nodiscard]] inline const CommitterType& mutant_of(const CommitterType& type) {
  static const Committers mutants{fenced_mutant(), snapshot_mutant()};
  const auto found = std::ranges::find(mutants, type.name, &CommitterType::name);
  return found == mutants.end() ? type : *found;
}

}  // namespace revenant::engine
