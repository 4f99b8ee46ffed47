#pragma once

#include "engine/config/knobs.h"
#include "engine/config/plan_settings.h"

/// The settings that leave the plan as it is, under Presto's names.
namespace revenant::engine::settings {

inline const sim::Knob concurrent_lifespans(
    all, {.name = "concurrent_lifespans_per_task",
          .standard = 0,
          .swarm = {1, 2},
          .meaning = "Most lifespans that one task runs at a time; 0 for no limit."});

inline const sim::Knob max_failed_tasks(
    all,
    {.name = "max_failed_task_percentage",
     .unit = sim::KnobUnit::fraction,
     .standard = 300'000,
     .most = sim::kWhole,
     .swarm = {600'000, sim::kWhole},
     .meaning = "Lost tasks must stay below this share of the workers. One is always allowed."});

inline const sim::Knob sink_buffer(
    all, {.name = "sink.max-buffer-size",
          .unit = sim::KnobUnit::bytes,
          .standard = 32 * sim::kMebibyte,
          .least = 1,
          .swarm = {1},
          .meaning = "Output that a task buffers before its lifespans block."});

inline const sim::Knob exchange_buffer(
    all, {.name = "exchange.max-buffer-size",
          .unit = sim::KnobUnit::bytes,
          .standard = 32 * sim::kMebibyte,
          .least = 1,
          .swarm = {1},
          .meaning = "Input that a consumer buffers before it stops asking."});

inline const sim::Knob response_size(
    all, {.name = "exchange.max-response-size",
          .unit = sim::KnobUnit::bytes,
          .standard = 16 * sim::kMebibyte,
          .least = 1,
          .swarm = {1},
          .meaning = "Most bytes in one reply, which always has room for one page."});

inline const sim::Knob failure_timeout(
    all, {.name = "query.remote-task.max-error-duration",
          .unit = sim::KnobUnit::duration,
          .standard = 30 * sim::kSecond,
          .least = 5 * sim::kSecond,
          .most = 3600 * sim::kSecond,
          .meaning = "Silence after which a task or a coordinator is given up."});

inline const sim::Knob heartbeat(
    all, {.name = "task.status-refresh-max-wait",
          .unit = sim::KnobUnit::duration,
          .standard = 5 * sim::kSecond,
          .least = 100 * sim::kMillisecond,
          .most = 600 * sim::kSecond,
          .meaning = "Longest that a long poll is held open: the heartbeat."});

inline const sim::Knob concurrent_materializations(
    all, {.name = "max_concurrent_materializations",
          .standard = 3,
          .least = 1,
          .swarm = {1},
          .meaning = "Most sections that write temporary tables at a time."});

inline const sim::Knob max_split_size(
    all, {.name = "hive.max_split_size",
          .unit = sim::KnobUnit::bytes,
          .standard = 64 * sim::kMebibyte,
          .least = 1,
          .swarm = {1024},
          .meaning = "Most bytes of a file in one split, unless the file's order is relied upon."});

inline const sim::Knob flush_threshold(
    all,
    {.name = "segmented_aggregation_flush_threshold",
     .swarm = {4, 1000},
     .meaning = "Groups that a segmented aggregation gathers before it emits the complete ones."});

inline const sim::Knob partial_aggregation_memory(
    all, {.name = "task.max-partial-aggregation-memory",
          .unit = sim::KnobUnit::bytes,
          .standard = 16 * sim::kMebibyte,
          .least = 1,
          .swarm = {512},
          .meaning = "What a partial aggregation holds before it emits all its groups."});

}  // namespace revenant::engine::settings

namespace revenant::engine {

/// How many workers a job on `workers` workers may lose: fewer than `millionths` of them, as in
/// Presto, but never none.
[[nodiscard]] inline std::int64_t tolerated_task_losses(std::size_t workers,
                                                        std::int64_t millionths) {
  return std::max<std::int64_t>(
      1, (static_cast<std::int64_t>(workers) * millionths - 1) / sim::kWhole);
}

}  // namespace revenant::engine
