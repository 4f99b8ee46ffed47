#pragma once

#include <string>

#include "engine/commit/committer.h"

namespace revenant::engine {

/// Spark gives this reason for the committers that write by multipart uploads.
inline constexpr const char* kNoDynamicOverwrite =
    "Spark says \"PathOutputCommitter does not support dynamicPartitionOverwrite\"";

/// Why Spark's protocol cannot do that, or nothing.
[[nodiscard]] std::string obstacle_to_spark_overwrite(const OverwriteUse& use,
                                                      const std::string& no_dynamic_because = "");

/// `hadoop`, with what Spark does around it when a job overwrites. Unless `no_dynamic_because` is
/// empty, only a static overwrite is possible.
[[nodiscard]] CommitterType with_spark_overwrite(CommitterType hadoop,
                                                 std::string no_dynamic_because = "");

}  // namespace revenant::engine
