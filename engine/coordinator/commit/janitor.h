#pragma once

#include "engine/messages/job_spec.h"
#include "sim/cluster/process.h"

/// Cleaning up. A failure here needs no report: what it leaves is judged.
namespace revenant::engine {

/// Removes the temporary tables of a job that is decided. A coordinator that did not run the job
/// also asks the committer, for what it keeps elsewhere.
void drop_temporary_tables(sim::Process& process, const JobSpec& job, bool ask_committer);

/// One pass of the committer's janitor over each table that the job writes.
void run_janitor(sim::Process& process, const JobSpec& job, bool job_has_ended);

/// A few passes at random times, by someone who does not know how far the jobs have come.
void patrol(sim::Process& process, const std::vector<SharedJob>& jobs);

}  // namespace revenant::engine
