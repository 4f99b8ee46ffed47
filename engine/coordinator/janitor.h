#pragma once

#include "engine/commit/write_target.h"
#include "sim/cluster/process.h"

namespace revenant::engine {

/// One pass of the committer's janitor. A failure needs no report: what it leaves is judged.
void run_janitor(sim::Process& process, const WriteTarget& target, bool job_has_ended);

/// A few passes at random times, by someone who does not know how far the job has come.
void patrol(sim::Process& process, const WriteTarget& target);

}  // namespace revenant::engine
