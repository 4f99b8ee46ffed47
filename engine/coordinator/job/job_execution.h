#pragma once

#include "engine/coordinator/state/job_state.h"

namespace revenant::engine {

/// Takes a job to its end and announces that. The commit policy says what a successor does.
void execute_job(sim::Process& process, JobState& job);

}  // namespace revenant::engine
