#include "engine/planner/planner.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "engine/planner/fragmenter.h"
#include "engine/planner/sections.h"
#include "model/data/input_error.h"

namespace revenant::engine {
namespace {

/// Each stream takes a fiber at both its ends, and a run has room for about 32,000.
constexpr std::uint64_t kMostStreams = 10'000;
/// What a provenance stamp has room for.
constexpr std::uint64_t kMostUnits = std::uint64_t{1} << 20U;

double memory_on_a_worker(const Fragment& fragment, const PlannerOptions& options) {
  const double units = fragment.units.count;
  const double per_task = std::ceil(units / fragment.tasks);
  const double cap = static_cast<double>(options.knobs.number(settings::concurrent_lifespans));
  const double at_once = cap > 0 ? std::min(cap, per_task) : per_task;
  double bytes = 0;
  for_each_in_stage(fragment.root, [&](const Operator& each) {
    double share = at_once / units;
    if (const auto* join = each.as<HashJoin>()) {
      if (join->shared_build) share = per_task / units;
      if (join->distribution == HashJoin::Distribution::broadcast) share = 1;
    }
    bytes += share * each.estimated_memory;
  });
  return bytes;
}

void refuse_if_too_large(const JobPlan& plan) {
  std::uint64_t streams = 0;
  std::uint64_t units = 0;
  for (const Fragment& fragment : plan.fragments) {
    if (const Stream* stream = fragment.stream())
      streams += std::uint64_t{fragment.tasks} * plan[stream->consumer].tasks;
    units += fragment.units.count;
  }
  if (streams > kMostStreams) {
    throw model::InputError(fmt::format(
        "its exchanges need {} streams between tasks, and at most {} are possible; lower "
        "hash_partition_count, or set exchange_materialization_strategy to ALL",
        streams, kMostStreams));
  }
  if (units > kMostUnits)
    throw model::InputError(fmt::format(
        "its stages have {} lifespans and tasks, and at most {} are possible", units, kMostUnits));
}

}  // namespace

JobPlan plan_job(model::JobId job, const model::Statement& statement, const model::Catalog& tables,
                 const TableSizes& sizes, const PlannerOptions& options) {
  const DistributedPlan distributed = distribute(statement, tables, sizes, options);
  const Write write{std::make_shared<model::TableInfo>(statement.target), statement.creates_target};
  const auto cut = [&](bool materialize, std::string why) {
    JobPlan plan{job, cut_into_fragments(distributed, write, job, materialize, options)};
    plan.sections = sections_of(plan.fragments, options.is_on(settings::recoverable));
    plan.materializes_exchanges = {materialize, std::move(why)};
    plan.output_size = distributed.query.size;
    for (const Section& section : plan.sections) {
      double bytes = 0;
      for (const model::StageId stage : section.stages)
        bytes += memory_on_a_worker(plan[stage], options);
      plan.estimated_peak_memory = std::max(plan.estimated_peak_memory, bytes);
    }
    return plan;
  };

  using enum PlannerOptions::Materialization;
  const bool by_batch_mode =
      options.materialization == all && !options.knobs.is_set(settings::exchange_materialization);
  JobPlan plan =
      cut(options.materialization == all,
          by_batch_mode ? "batch_mode is on"
                        : fmt::format("exchange_materialization_strategy is {}",
                                      options.knobs.choice(settings::exchange_materialization)));
  if (options.materialization == automatic) {
    const double limit = options.bytes(settings::memory_limit);
    const bool fits = plan.estimated_peak_memory <= limit;
    plan = cut(!fits, fmt::format("streaming would need an estimated {:.0f} bytes on a worker, "
                                  "which is {} the limit of {:.0f}",
                                  plan.estimated_peak_memory, fits ? "within" : "above", limit));
  }
  refuse_if_too_large(plan);
  return plan;
}

}  // namespace revenant::engine
