#pragma once

#include <utility>

#include "model/protocol/facts.h"
#include "sim/cluster/process.h"

namespace revenant::engine {

/// Tells the judges, and nobody inside the simulation.
inline void announce(sim::Process& process, model::Fact fact) {
  const std::uint64_t fingerprint = model::fingerprint(fact);
  process.announce(std::move(fact), fingerprint);
}

}  // namespace revenant::engine
