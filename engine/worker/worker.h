#pragma once

#include "sim/cluster/process.h"

namespace revenant::engine {

/// Starts the worker program, which serves tasks until its host goes down. It keeps nothing
/// across a restart.
void boot_worker(sim::Process& process);

}  // namespace revenant::engine
