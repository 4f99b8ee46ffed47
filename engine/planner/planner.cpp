#include "engine/planner/planner.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "engine/planner/passes.h"
#include "model/data/input_error.h"

namespace revenant::engine {
namespace {

/// Each stream takes a fiber at both its ends, and a run has room for about 32,000. A plan that
/// would have more gets fewer tasks.
constexpr std::uint64_t kMostStreams = 10'000;
/// What a provenance stamp has room for.
constexpr std::uint64_t kMostUnits = std::uint64_t{1} << 18U;

double memory_on_a_worker(const Fragment& fragment, std::uint32_t workers,
                          const PlannerOptions& options) {
  const double units = fragment.units.count;
  // A dynamic stage makes do with fewer tasks, and a fixed one puts several on one worker.
  const double tasks = fragment.dynamic ? std::min(fragment.tasks, workers) : fragment.tasks;
  const double per_task = std::ceil(units / tasks);
  const double cap = options.number(settings::concurrent_lifespans);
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
  return bytes * std::min(tasks, std::ceil(tasks / workers) * options.workers_per_node);
}

/// The last section runs alone, and any of the others may run together.
double peak_memory(const JobPlan& plan, const PlannerOptions& options) {
  const std::int64_t losses =
      plan.survives_worker_loss() ? plan.survivable_losses(options.workers, options.knobs) : 0;
  const auto workers =
      static_cast<std::uint32_t>(std::max<std::int64_t>(1, options.workers - losses));
  std::vector<double> sections;
  for (const Section& section : plan.sections) {
    double& bytes = sections.emplace_back();
    for (const model::StageId stage : section.stages)
      bytes += memory_on_a_worker(plan[stage], workers, options);
  }
  const double last = sections.back();
  sections.pop_back();
  std::sort(sections.rbegin(), sections.rend());
  sections.resize(
      std::min(sections.size(), options.knobs.size(settings::concurrent_materializations)));
  return std::max(last, std::accumulate(sections.begin(), sections.end(), 0.0));
}

std::uint64_t streams_in(const JobPlan& plan) {
  std::uint64_t streams = 0;
  for (const Fragment& fragment : plan.fragments) {
    if (const Stream* stream = fragment.stream())
      streams += std::uint64_t{fragment.tasks} * plan[stream->consumer].tasks;
  }
  return streams;
}

JobPlan cut(model::JobId job, const DistributedPlan& distributed, const Write& write,
            Mark materialize, PlannerOptions options) {
  JobPlan plan{job, cut_into_fragments(distributed, write, job, materialize.holds, options)};
  while (streams_in(plan) > kMostStreams) {
    options.streaming_tasks = options.streaming_tasks * 9 / 10;
    plan.fragments = cut_into_fragments(distributed, write, job, materialize.holds, options);
  }
  plan.sections = sections_of(plan.fragments, options.is_on(settings::recoverable));
  plan.materializes_exchanges =
      plan.fragments.size() == 1 ? Mark{false, "the plan has none"} : std::move(materialize);
  plan.output_size = distributed.query.size;
  plan.retries_every_task = options.retries_every_task;
  plan.estimated_peak_memory = peak_memory(plan, options);
  plan.memory_limit = options.number(settings::memory_limit);
  return plan;
}

}  // namespace

JobPlan plan_job(model::JobId job, const model::Statement& statement, const model::Catalog& tables,
                 const TableSizes& sizes, const PlannerOptions& options) {
  using enum PlannerOptions::Materialization;
  const DistributedPlan distributed = distribute(statement, tables, sizes, options);
  const Write write{std::make_shared<model::TableInfo>(statement.target), statement.creates_target,
                    false, statement.overwrite};
  Mark materialize{options.materialization == all,
                   fmt::format("exchange_materialization_strategy is {}",
                               options.knobs.choice(settings::exchange_materialization))};
  if (materialize && !options.knobs.is_set(settings::exchange_materialization))
    materialize.why = "batch_mode is on";
  if (options.retries_every_task) {
    materialize = {true, "Spark and MapReduce write every exchange to a shuffle"};
  } else if (options.materialization == automatic) {
    const JobPlan streamed = cut(job, distributed, write, {}, options);
    materialize.holds = streamed.estimated_peak_memory > streamed.memory_limit;
    materialize.why = fmt::format(
        "streaming would need an estimated {:.0f} bytes on a worker, which is {} the limit of "
        "{:.0f}",
        streamed.estimated_peak_memory, materialize ? "above" : "within", streamed.memory_limit);
  }
  JobPlan plan = cut(job, distributed, write, std::move(materialize), options);
  const model::UnitRange last = plan.fragments.back().units;
  if (const std::uint32_t units = number(last.at(last.count)); units > kMostUnits)
    throw model::InputError("its stages have {} lifespans and tasks, and at most {} are possible",
                            units, kMostUnits);
  return plan;
}

}  // namespace revenant::engine
