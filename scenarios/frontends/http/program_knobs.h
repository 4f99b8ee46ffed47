#pragma once

#include "sim/hooks/knob.h"

/// The knobs of a scenario with a real program.
namespace revenant::scenarios::program_knobs {

inline sim::Catalog<sim::Knob> all;

inline const sim::Knob silence(
    all, {.name = "program.silence",
          .unit = sim::KnobUnit::duration,
          .standard = 2 * sim::kSecond,
          .least = sim::kSecond,
          .most = 900 * sim::kSecond,
          .swarm = {120 * sim::kSecond},
          .one_seed_in = 3,
          .meaning = "How long a program's connection stays open when no reply comes. The swarm's "
                     "value outlasts the SDKs' own time-outs."});

inline const sim::Knob stagger(all, {.name = "program.stagger",
                                     .unit = sim::KnobUnit::duration,
                                     .most = 3600 * sim::kSecond,
                                     .swarm = {100 * sim::kMillisecond, 300 * sim::kMillisecond,
                                               sim::kSecond, 4 * sim::kSecond},
                                     .meaning = "Each writer of a program that declares no "
                                                "operations starts at a random time within this."});

inline const sim::Knob catalog_error(
    all,
    {.name = "catalog.error_status",
     .standard = 500,
     .least = 500,
     .most = 599,
     .swarm = {502, 504},
     .meaning = "The status of a catalog's server error, which may follow the commit's effect."});

}  // namespace revenant::scenarios::program_knobs
