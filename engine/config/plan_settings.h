#pragma once

#include "sim/hooks/knob.h"

/// The settings that shape a plan, under Presto's names. The swarm leaves them alone, so every
/// seed runs the plan that `explain` shows.
namespace revenant::engine::settings {

inline sim::Catalog<sim::Knob> all;

inline const sim::Knob grouped_execution(
    all, {.name = "grouped_execution",
          .unit = sim::KnobUnit::on_off,
          .standard = 1,
          .meaning = "Run a lifespan for each bucket where the query allows it."});

inline const sim::Knob recoverable(
    all,
    {.name = "recoverable_grouped_execution",
     .unit = sim::KnobUnit::on_off,
     .standard = 1,
     .meaning = "Run the lifespans of a lost task again. If off, a lost task aborts the job."});

inline const sim::Knob batch_mode(
    all,
    {.name = "batch_mode",
     .unit = sim::KnobUnit::on_off,
     .meaning = "Materialize every exchange and give unbucketed tables virtual buckets, so that "
                "every stage is recoverable. A setting that is given wins."});

inline const sim::Knob colocated_join(
    all,
    {.name = "colocated_join",
     .unit = sim::KnobUnit::on_off,
     .standard = 1,
     .meaning = "Join a table that is bucketed by the keys where it is, without an exchange."});

inline const sim::Knob mismatched_buckets(
    all, {.name = "hive.optimize_mismatched_bucket_count",
          .unit = sim::KnobUnit::on_off,
          .meaning = "Colocate bucket counts whose ratio is a power of two, as the smaller one."});

inline const sim::Knob join_distribution_type(
    all,
    {.name = "join_distribution_type",
     .unit = sim::KnobUnit::choice,
     .choices = {"AUTOMATIC", "PARTITIONED", "BROADCAST"},
     .meaning =
         "How a join that is not colocated gets its rows. BROADCAST also overrides colocation."});

inline const sim::Knob broadcast_limit(
    all, {.name = "join_max_broadcast_table_size",
          .unit = sim::KnobUnit::bytes,
          .standard = 100 * sim::kMebibyte,
          .meaning = "Largest right side that AUTOMATIC broadcasts."});

inline const sim::Knob hash_partition_count(
    all,
    {.name = "hash_partition_count",
     .standard = 100,
     .least = 1,
     .most = 16'384,
     .meaning = "Buckets of a repartitioning exchange, and most tasks of a stage that streams."});

inline const sim::Knob virtual_bucket_count(
    all, {.name = "hive.virtual_bucket_count",
          .most = 16'384,
          .meaning =
              "Lifespans that an unbucketed table is read in, by the hash of $path; 0 for none."});

inline const sim::Knob exchange_materialization(
    all,
    {.name = "exchange_materialization_strategy",
     .unit = sim::KnobUnit::choice,
     .choices = {"NONE", "ALL", "ALWAYS", "AUTOMATIC"},
     .meaning = "Write exchanges to temporary tables: never, always, or if the estimated memory is "
                "above the limit."});

inline const sim::Knob cte_materialization(
    all, {.name = "cte_materialization_strategy",
          .unit = sim::KnobUnit::choice,
          .choices = {"NONE", "ALL"},
          .meaning = "Whether a WITH query that does not say is written to a temporary table."});

inline const sim::Knob partition_overwrite_mode(
    all,
    {.name = "spark.sql.sources.partitionOverwriteMode",
     .unit = sim::KnobUnit::choice,
     .choices = {"STATIC", "DYNAMIC"},
     .meaning =
         "Whether INSERT OVERWRITE replaces all partitions that match, or those that get a row."});

inline const sim::Knob existing_partitions(
    all, {.name = "hive.insert_existing_partitions_behavior",
          .unit = sim::KnobUnit::choice,
          .choices = {"APPEND", "OVERWRITE", "ERROR"},
          .meaning = "What INSERT INTO does to a partition that exists."});

inline const sim::Knob order_based_execution(
    all, {.name = "hive.order_based_execution_enabled",
          .unit = sim::KnobUnit::on_off,
          .meaning = "Let aggregations rely on a sorted table's order."});

inline const sim::Knob segmented_aggregation(
    all, {.name = "segmented_aggregation_enabled",
          .unit = sim::KnobUnit::on_off,
          .meaning = "Also if that order covers only some of the grouping keys."});

inline const sim::Knob memory_limit(
    all, {.name = "query_max_memory_per_node",
          .unit = sim::KnobUnit::bytes,
          .standard = 16 * sim::kMebibyte * 1024,
          .least = 1,
          .meaning = "Most that a job's operators may hold on one worker."});

}  // namespace revenant::engine::settings
