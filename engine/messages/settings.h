#pragma once

#include "sim/hooks/knob.h"

/// The settings of the engine, under Presto's names.
namespace revenant::engine::settings {

inline sim::Catalog<sim::Knob> all;

inline const sim::Knob grouped_execution{
    all,
    {.name = "grouped_execution",
     .unit = sim::KnobUnit::on_off,
     .standard = 1,
     .most = 1,
     .meaning = "Run a lifespan for each bucket where the query allows it."}};

inline const sim::Knob recoverable{
    all,
    {.name = "recoverable_grouped_execution",
     .unit = sim::KnobUnit::on_off,
     .standard = 1,
     .most = 1,
     .meaning = "Run the lifespans of a lost task again. If off, a lost task aborts the job."}};

inline const sim::Knob concurrent_lifespans{
    all,
    {.name = "concurrent_lifespans_per_task",
     .standard = 0,
     .swarm = {1, 2},
     .meaning = "Most lifespans that one task runs at a time; 0 for no limit."}};

inline const sim::Knob max_failed_tasks{
    all,
    {.name = "max_failed_task_percentage",
     .unit = sim::KnobUnit::fraction,
     .standard = 300'000,
     .most = sim::kWhole,
     .swarm = {600'000, sim::kWhole},
     .meaning = "Lost tasks must stay below this share of the workers. One is always allowed."}};

inline const sim::Knob sink_buffer{
    all,
    {.name = "sink.max-buffer-size",
     .unit = sim::KnobUnit::bytes,
     .standard = 32 * sim::kMebibyte,
     .least = 1,
     .swarm = {1},
     .meaning = "Output that a task buffers before its lifespans block."}};

inline const sim::Knob exchange_buffer{
    all,
    {.name = "exchange.max-buffer-size",
     .unit = sim::KnobUnit::bytes,
     .standard = 32 * sim::kMebibyte,
     .least = 1,
     .swarm = {1},
     .meaning = "Input that a consumer buffers before it stops asking."}};

inline const sim::Knob response_size{
    all,
    {.name = "exchange.max-response-size",
     .unit = sim::KnobUnit::bytes,
     .standard = 16 * sim::kMebibyte,
     .least = 1,
     .swarm = {1},
     .meaning = "Most bytes in one reply, which always has room for one page."}};

inline const sim::Knob failure_timeout{
    all,
    {.name = "query.remote-task.max-error-duration",
     .unit = sim::KnobUnit::duration,
     .standard = 30 * sim::kSecond,
     .least = 5 * sim::kSecond,
     .most = 3600 * sim::kSecond,
     .meaning = "Silence after which a task or a coordinator is given up."}};

inline const sim::Knob heartbeat{
    all,
    {.name = "task.status-refresh-max-wait",
     .unit = sim::KnobUnit::duration,
     .standard = 5 * sim::kSecond,
     .least = 100 * sim::kMillisecond,
     .most = 600 * sim::kSecond,
     .meaning = "Longest that a long poll is held open: the heartbeat."}};

}  // namespace revenant::engine::settings

/// The limits of the engine that Presto has no setting for.
namespace revenant::engine::knobs {

inline sim::Catalog<sim::Knob> all;

inline const sim::Knob page_rows{all,
                                 {.name = "scan.page_rows",
                                  .standard = 1024,
                                  .least = 1,
                                  .most = 1 << 20,
                                  .swarm = {3, 100},
                                  .meaning = "Most rows in a page."}};

inline const sim::Knob file_rows{all,
                                 {.name = "writer.file_rows",
                                  .standard = 1'000'000,
                                  .least = 1,
                                  .swarm = {2, 3},
                                  .meaning = "Most rows in an output file."}};

inline const sim::Knob discovery_pause{
    all,
    {.name = "discovery.pause",
     .unit = sim::KnobUnit::duration,
     .most = 60 * sim::kSecond,
     .swarm = {20 * sim::kMillisecond, 3 * sim::kSecond},
     .meaning = "Time that split discovery spends between two pages of its listing."}};

inline const sim::Knob commit_parallelism{
    all,
    {.name = "commit.parallelism",
     .standard = 15,
     .least = 1,
     .most = 1000,
     .swarm = {1, 2},
     .meaning = "Most store calls that a committer makes at a time."}};

inline const sim::Knob cpu_per_row{
    all,
    {.name = "cpu.per_row",
     .unit = sim::KnobUnit::duration,
     .standard = 1,
     .most = sim::kMillisecond,
     .meaning = "Simulated CPU time for each row that is read or written."}};

inline const sim::Knob early_janitor{
    all,
    {.name = "janitor.early",
     .unit = sim::KnobUnit::on_off,
     .most = 1,
     .swarm = {1},
     .meaning = "Also run the janitor under faults: while the job runs, and as soon as it ends."}};

inline const sim::Knob add_source_pause{
    all,
    {.name = "exchange.add_source_pause",
     .unit = sim::KnobUnit::duration,
     .most = 60 * sim::kSecond,
     .swarm = {sim::kMillisecond, 50 * sim::kMillisecond, 8 * sim::kSecond},
     .meaning = "Time before the scheduler tells the consumer of a new task."}};

}  // namespace revenant::engine::knobs
