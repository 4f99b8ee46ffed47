#pragma once

#include "properties/history/batch_job.h"
#include "scenarios/programs/spark/spark_job.h"
#include "sim/storage/stores.h"

namespace revenant::scenarios {

/// What a job's scripts do without faults.
struct Rehearsal {
  std::map<std::string, std::string> files;  ///< The store's, before the job.
  std::string header_columns;  ///< The CSV headers that either script writes, a line for each.
  properties::BatchPromise promise;

  [[nodiscard]] std::vector<sim::StoredFile> stored_files() const;
};

/// It is made once for a sandbox, in worlds of its own, as a part of the current `ProgramRun`.
/// Throws `faults::ProgramBroke` if a script fails, or if it could not be judged by that.
[[nodiscard]] Rehearsal rehearsal_of(const SparkJob& job);

}  // namespace revenant::scenarios
