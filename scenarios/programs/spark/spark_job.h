#pragma once

#include "scenarios/programs/process/program_spec.h"
#include "scenarios/spec/protocol.h"

/// A user's PySpark script, run whole in a warm local session. docs/spark.md describes it.
namespace revenant::scenarios {

inline constexpr const char* kSparkTable = "warehouse/table";

struct SparkJob {
  std::shared_ptr<const ProgramSpec> program;
  std::string script;
  std::string before;  ///< A script that makes the table to begin with, or empty.
};

/// Reads a `committer` with the key `pyspark`. Its paths are relative to `folder`. Nothing is
/// started. Throws `BadInput`.
[[nodiscard]] SparkJob read_spark_job(const faults::JsonValue& committer,
                                      const std::filesystem::path& folder, sim::StoreKind store);

[[nodiscard]] Protocol spark_protocol(const SparkJob& job);

}  // namespace revenant::scenarios
