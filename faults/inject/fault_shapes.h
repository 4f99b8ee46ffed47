#pragma once

#include "faults/inject/terrain.h"
#include "faults/plan/fault.h"
#include "sim/kernel/random.h"

namespace revenant::faults {

/// Draws how long and how strong `fault` is, given its kind. A `tolerable` one stays within
/// `terrain.tolerance`. An end that is left unstated may be improvised later.
void shape_fault(Fault& fault, std::string_view victim_role, sim::Random& random,
                 const Terrain& terrain, bool tolerable);

}  // namespace revenant::faults
