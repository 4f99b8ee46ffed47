#pragma once

#include "properties/core/job_records.h"
#include "properties/core/judge.h"
#include "properties/core/property.h"

namespace revenant::properties {

/// Folds over the `records` of one job, once for each of its writes. Adds to `outcome` the
/// violations of `checked` that it does not have yet, and the probes and figures that only the
/// history shows. `logs` starts empty for each run.
void judge_job(const Obligation& obligation, const Records& records, const RunContext& run_context,
               const Properties& checked, SnapshotLogs& logs, Outcome& outcome);

/// Adds the violations of `checked` that belong to no one job. It comes before `judge_job`.
void judge_run(const RunView& run, const Properties& checked, Outcome& outcome);

}  // namespace revenant::properties
