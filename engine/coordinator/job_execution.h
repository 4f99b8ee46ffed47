#pragma once

#include "engine/coordinator/job_state.h"

namespace revenant::engine {

/// Takes a job to its end and announces that. The first coordinator runs the query and commits or
/// aborts. A successor only settles what its predecessor left.
void execute_job(sim::Process& process, JobState& job);

}  // namespace revenant::engine
