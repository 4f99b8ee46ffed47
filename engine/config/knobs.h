#pragma once

#include "sim/hooks/knob.h"

/// The limits of the engine that Presto has no setting for.
namespace revenant::engine::knobs {

inline sim::Catalog<sim::Knob> all;

inline const sim::Knob page_rows(all, {.name = "scan.page_rows",
                                       .standard = 1024,
                                       .least = 1,
                                       .most = 1 << 20,
                                       .swarm = {3, 100},
                                       .meaning = "Most rows in a page."});

inline const sim::Knob file_rows(all, {.name = "writer.file_rows",
                                       .standard = 1'000'000,
                                       .least = 1,
                                       .swarm = {2, 3},
                                       .meaning = "Most rows in an output file."});

inline const sim::Knob discovery_pause(
    all, {.name = "discovery.pause",
          .unit = sim::KnobUnit::duration,
          .most = 60 * sim::kSecond,
          .swarm = {20 * sim::kMillisecond, 3 * sim::kSecond},
          .meaning = "Time that split discovery spends between two pages of its listing."});

inline const sim::Knob commit_parallelism(
    all, {.name = "commit.parallelism",
          .standard = 8,
          .least = 1,
          .most = 1000,
          .swarm = {1, 2},
          .meaning = "Most store calls that a committer makes at a time."});

inline const sim::Knob cpu_per_row(
    all, {.name = "cpu.per_row",
          .unit = sim::KnobUnit::duration,
          .standard = 1,
          .most = sim::kMillisecond,
          .meaning = "Simulated CPU time for each row that is read or written."});

inline const sim::Knob early_janitor(
    all,
    {.name = "janitor.early",
     .unit = sim::KnobUnit::on_off,
     .swarm = {1},
     .meaning = "Also run the janitor under faults: while the job runs, and as soon as it ends."});

inline const sim::Knob add_source_pause(
    all, {.name = "exchange.add_source_pause",
          .unit = sim::KnobUnit::duration,
          .most = 60 * sim::kSecond,
          .swarm = {sim::kMillisecond, 50 * sim::kMillisecond, 8 * sim::kSecond},
          .meaning = "Time before the scheduler tells the consumer of a new task."});

}  // namespace revenant::engine::knobs
