#pragma once

#include "sim/cluster/process.h"

namespace revenant::engine {

/// Starts the coordinator program, which runs the jobs submitted to it until its host goes down.
/// It keeps nothing across a restart.
void boot_coordinator(sim::Process& process);

}  // namespace revenant::engine
