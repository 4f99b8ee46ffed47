#pragma once

#include <string_view>

#include "sim/hooks/knob.h"
#include "sim/hooks/probe.h"

namespace revenant::sim {

/// A legal but unusual way through a program. The swarm switches it on in a quarter of its seeds;
/// see `Process::takes`. Its probe shows whether a sweep ever went that way.
struct RarePath {
  RarePath(Catalog<Knob>& knobs, Catalog<Probe>& probes, std::string_view name,
           std::string_view meaning)
      : enabled(knobs, {.name = name,
                        .unit = KnobUnit::on_off,
                        .swarm = {1},
                        .one_seed_in = 4,
                        .meaning = meaning}),
        taken(probes, name) {}

  Knob enabled;
  Probe taken;
};

}  // namespace revenant::sim
