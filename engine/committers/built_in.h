#pragma once

#include "engine/commit/committer.h"

namespace revenant::engine {

[[nodiscard]] CommitterType fenced_committer();
[[nodiscard]] CommitterType lifespan_rename_committer();

[[nodiscard]] inline Committers built_in_committers() {
  return {fenced_committer(), lifespan_rename_committer()};
}

}  // namespace revenant::engine
