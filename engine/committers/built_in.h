#pragma once

#include "engine/commit/committer.h"

namespace revenant::engine {

[[nodiscard]] CommitterType fenced_committer();
[[nodiscard]] CommitterType snapshot_committer();
[[nodiscard]] CommitterType v1_committer();
[[nodiscard]] CommitterType v2_committer();
[[nodiscard]] CommitterType manifest_committer();
[[nodiscard]] CommitterType staging_committer();
[[nodiscard]] CommitterType partitioned_committer();
[[nodiscard]] CommitterType magic_committer();
[[nodiscard]] CommitterType emr_committer();
[[nodiscard]] CommitterType direct_committer();
[[nodiscard]] CommitterType stocator_committer();
[[nodiscard]] CommitterType presto_committer();
[[nodiscard]] CommitterType lifespan_rename_committer();

[[nodiscard]] inline Committers built_in_committers() {
  return {fenced_committer(),
          snapshot_committer(),
          v1_committer(),
          v2_committer(),
          manifest_committer(),
          staging_committer(),
          partitioned_committer(),
          magic_committer(),
          emr_committer(),
          direct_committer(),
          stocator_committer(),
          presto_committer(),
          lifespan_rename_committer()};
}

}  // namespace revenant::engine
