#pragma once

#include <utility>

#include "model/protocol/facts.h"
#include "sim/cluster/process.h"

namespace revenant::engine {

/// Tells the judges, and nobody inside the simulation.
inline void announce(sim::Process& process, model::Fact fact) {
  const std::uint64_t fingerprint = model::fingerprint(fact);
  const auto kind_of = [&](const auto& each) {
    std::size_t kind = fact.index() << 8U;
    if constexpr (requires { each.step; }) kind += sim::raw(each.step);
    if constexpr (requires { each.ending; }) kind += sim::raw(each.ending);
    return static_cast<sim::FactKind>(kind);
  };
  const sim::FactKind kind = std::visit(kind_of, fact);
  process.announce(std::move(fact), fingerprint, kind);
}

}  // namespace revenant::engine
