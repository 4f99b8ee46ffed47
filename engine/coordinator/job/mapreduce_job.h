#pragma once

#include <optional>

#include "engine/coordinator/job/job_steps.h"

namespace revenant::engine {

/// Takes one attempt of a job to its end, as MapReduce's application master does. It returns none
/// once it learns that it has been replaced, and then has nothing to report.
[[nodiscard]] std::optional<Decision> run_as_mapreduce(sim::Process& process, JobState& job,
                                                       JobSteps& steps);

}  // namespace revenant::engine
