#pragma once

#include "sim/hooks/knob.h"
#include "sim/hooks/probe.h"

namespace revenant::engine {

/// The keys of a scenario's `cache`.
namespace cache_knobs {

inline sim::Catalog<sim::Knob> all;

inline const sim::Knob size(
    all, {.name = "cache.size",
          .unit = sim::KnobUnit::bytes,
          .standard = 10 * sim::kMebibyte * 1024,
          .swarm = {200, 1000, 5000},
          .meaning = "What the cache of one node holds; with a target, at first."});

inline const sim::Knob steal(
    all, {.name = "cache.steal",
          .unit = sim::KnobUnit::on_off,
          .standard = 1,
          .swarm = {0},
          .meaning = "Whether an idle worker takes a lifespan that waits for its busy owner."});

inline const sim::Knob target_miss_ratio(
    all,
    {.name = "cache.target_miss_ratio",
     .unit = sim::KnobUnit::fraction,
     .most = sim::kWhole,
     .meaning = "Each node resizes its cache toward this share of misses; 0 for a fixed size."});

inline const sim::Knob window(all, {.name = "cache.window",
                                    .standard = 32,
                                    .least = 1,
                                    .most = 1'000'000,
                                    .meaning = "Accesses on a node between two such resizings."});

inline const sim::Knob max_size(all, {.name = "cache.max_size",
                                      .unit = sim::KnobUnit::bytes,
                                      .standard = 100 * sim::kMebibyte * 1024,
                                      .meaning = "The most that resizing gives a cache."});

}  // namespace cache_knobs

/// For scenarios that have relations.
namespace cache_probes {

inline sim::Catalog<sim::Probe> all;

inline const sim::Probe evicted{all, "partition evicted"};
inline const sim::Probe evicted_unowned{all, "partition of another node evicted"};
inline const sim::Probe load_shared{all, "readers shared a load"};
inline const sim::Probe load_taken_over{all, "reader outlived the load that it waited for"};
inline const sim::Probe loader_killed{all, "loader killed"};
inline const sim::Probe too_large{all, "partition larger than the cache"};
inline const sim::Probe full_of_pins{all, "cache full of pins"};
inline const sim::Probe disk_refused{all, "disk refused a partition"};
inline const sim::Probe unreadable{all, "cached partition unreadable"};
inline const sim::Probe restored{all, "partition restored after a restart"};
inline const sim::Probe torn{all, "torn partition found after a restart"};
inline const sim::Probe stolen{all, "lifespan stolen from its owner"};
inline const sim::Probe joined_in_job{all, "node joined during a job"};
inline const sim::Probe left_in_job{all, "node left during a job"};

inline sim::Catalog<sim::Probe> if_ingest;
inline const sim::Probe published_before{if_ingest, "manifest had been published already"};

inline sim::Catalog<sim::Probe> if_resizing;
inline const sim::Probe resized{if_resizing, "cache resized"};

}  // namespace cache_probes

}  // namespace revenant::engine
