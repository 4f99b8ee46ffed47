#pragma once

#include "reports/study/study.h"
#include "scenarios/runner/pool.h"

namespace revenant::scenarios {

/// Runs the seeds of `pace`, and gives `point` its summary and its estimates.
void measure_point(const faults::Workload& workload, std::uint32_t warm_up,
                   const SweepOptions& pace, reports::StudyPoint& point);

}  // namespace revenant::scenarios
