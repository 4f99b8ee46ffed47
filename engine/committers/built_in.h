#pragma once

#include "engine/commit/committer.h"
#include "engine/committers/hadoop/spark_overwrite.h"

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
  constexpr const char* kWritesInPlace =
      "its point is to write in place, and Spark would stage the files";
  return {fenced_committer(),
          snapshot_committer(),
          with_spark_overwrite(v1_committer()),
          with_spark_overwrite(v2_committer()),
          with_spark_overwrite(manifest_committer()),
          with_spark_overwrite(staging_committer(), kNoDynamicOverwrite),
          with_spark_overwrite(partitioned_committer(), kNoDynamicOverwrite),
          with_spark_overwrite(magic_committer(), kNoDynamicOverwrite),
          with_spark_overwrite(emr_committer(),
                               "EMR has another protocol for that, whose steps are not public"),
          with_spark_overwrite(direct_committer(), kWritesInPlace),
          with_spark_overwrite(stocator_committer(), kWritesInPlace),
          presto_committer(),
          lifespan_rename_committer()};
}

}  // namespace revenant::engine
