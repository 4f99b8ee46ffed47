#pragma once

#include <cstdint>

#include "engine/config/settings.h"

namespace revenant::engine {

/// The settings that shape a plan, with `batch_mode` applied.
struct PlannerOptions {
  enum class Materialization : std::uint8_t { none, all, automatic };

  PlannerOptions(const sim::KnobValues& values, std::size_t cluster_size, std::size_t per_node = 1,
                 bool retries = false)
      : knobs(values),
        retries_every_task(retries),
        workers_per_node(static_cast<std::uint32_t>(per_node)),
        workers(static_cast<std::uint32_t>(cluster_size)),
        partitions(static_cast<std::uint32_t>(values.number(settings::hash_partition_count))),
        streaming_tasks(std::min(workers, partitions)),
        virtual_buckets(static_cast<std::uint32_t>(values.number(settings::virtual_bucket_count))) {
    const std::string_view strategy = values.choice(settings::exchange_materialization);
    if (strategy != "NONE")
      materialization = strategy == "AUTOMATIC" ? Materialization::automatic : Materialization::all;
    // Both systems merge small partitions, where Presto would run a hundred lifespans.
    if (retries && !values.is_set(settings::hash_partition_count)) partitions = streaming_tasks;
    if (!values.is_on(settings::batch_mode)) return;
    if (!values.is_set(settings::exchange_materialization)) materialization = Materialization::all;
    if (!values.is_set(settings::virtual_bucket_count)) virtual_buckets = usual_virtual_buckets();
  }

  [[nodiscard]] bool is_on(const sim::Knob& setting) const { return knobs.is_on(setting); }
  [[nodiscard]] double number(const sim::Knob& setting) const {
    return static_cast<double>(knobs.number(setting));
  }
  [[nodiscard]] std::uint32_t usual_virtual_buckets() const {
    return std::min(partitions, 2 * workers);
  }

  const sim::KnobValues& knobs;
  bool retries_every_task;  ///< As Spark and MapReduce do.
  std::uint32_t workers_per_node;
  std::uint32_t workers;
  std::uint32_t partitions;
  std::uint32_t streaming_tasks;  ///< The most in a stage that streams or is not grouped.
  std::uint32_t virtual_buckets;
  Materialization materialization = Materialization::none;
};

}  // namespace revenant::engine
