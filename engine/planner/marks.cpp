#include <algorithm>

#include <fmt/core.h>

#include "engine/config/bugs/queries.h"
#include "engine/planner/passes.h"

namespace revenant::engine {
namespace {

/// What the operators of one fragment allow.
struct Survey {
  std::uint32_t buckets = 1;       ///< The most that any input has.
  std::uint32_t scan_buckets = 0;  ///< The most that a bucketed scan has.
  std::string unbucketed_table{};
  int partitioned_streams = 0;
  int streams_to_shareable_builds = 0;
  const TableScan* relation = nullptr;  ///< The first of those that have the most partitions.
  bool has_broadcast = false;
  bool has_virtual_buckets = false;
  bool holds_rows = false;  ///< Some operator would hold less if it saw one bucket at a time.

  void add(const Operator& each, const PlannerOptions& options) {
    if (const auto* scan = each.as<TableScan>()) add(*scan);
    if (const auto* exchange = each.as<Exchange>();
        exchange != nullptr && exchange->kind != Exchange::Kind::broadcast) {
      ++partitioned_streams;
      buckets = std::max(buckets, exchange->buckets);
    }
    if (const auto* aggregation = each.as<Aggregation>())
      holds_rows = holds_rows || aggregation->phase != Aggregation::Phase::partial;
    if (const auto* join = each.as<HashJoin>()) {
      const bool is_broadcast = join->distribution == HashJoin::Distribution::broadcast;
      has_broadcast = has_broadcast || is_broadcast;
      holds_rows = holds_rows || !is_broadcast;
      // Which build rows matched nothing is known only once every lifespan has probed.
      const bool needs_all_probes =
          join->step.keeps_right() && !options.is_on(bugs::right_join_by_lifespan);
      if (!is_broadcast && !needs_all_probes && each.inputs.back().as<Exchange>() != nullptr)
        ++streams_to_shareable_builds;
    }
  }

  void add(const TableScan& scan) {
    if (scan.table->relation && (relation == nullptr || scan.rule.buckets > relation->rule.buckets))
      relation = &scan;
    buckets = std::max(buckets, scan.rule.buckets);
    if (scan.rule.by == model::SplitRule::By::split) {
      unbucketed_table = scan.table->name;
    } else {
      scan_buckets = std::max(scan_buckets, scan.rule.buckets);
      has_virtual_buckets = has_virtual_buckets ||
                            (scan.rule.by == model::SplitRule::By::path && scan.rule.buckets > 1);
    }
  }
};

Mark mark_grouped(const Fragment& fragment, const Survey& survey, const PlannerOptions& options) {
  if (!options.is_on(settings::grouped_execution)) return {false, "grouped_execution is off"};
  if (!survey.unbucketed_table.empty())
    return {false, fmt::format("\"{}\" is not bucketed, and hive.virtual_bucket_count is 0",
                               survey.unbucketed_table)};
  if (survey.scan_buckets == 0 || survey.partitioned_streams > survey.streams_to_shareable_builds)
    return {false, "rows stream in from another stage, and not bucket by bucket"};
  if (survey.relation != nullptr)
    return {true, "each partition is a lifespan, which can run where it is cached"};
  if (!survey.holds_rows && fragment.write() == nullptr)
    return {
        false,
        "it would gain nothing: it does not write, and finishes no join or aggregation by bucket"};
  return {true, survey.has_virtual_buckets ? "its scans have buckets or virtual buckets on $path"
                                           : "its scans are bucketed"};
}

Mark mark_dynamic(const Fragment& fragment, const Survey& survey, const PlannerOptions& options) {
  if (options.retries_every_task) return {true, "it reads only tables and shuffles"};
  if (!fragment.grouped) return {false, "it is not grouped"};
  if (survey.partitioned_streams > 0)
    return {false, "a streamed build side ties each bucket to one task"};
  return {true, survey.has_broadcast ? "every task gets the whole broadcast side"
                                     : "any task can read any bucket"};
}

Mark mark_recoverable(const Fragment& fragment, const PlannerOptions& options) {
  if (options.retries_every_task) return {true, "Spark and MapReduce try any task again"};
  if (!options.is_on(settings::recoverable)) return {false, "recovery is off"};
  if (!fragment.dynamic)
    return {false, fragment.grouped ? "it is not dynamic" : "it is not grouped"};
  if (fragment.write() == nullptr)
    return {false, "its output streams to another stage, and cannot be taken back"};
  return {true, "each lifespan reads tables, and commits its files on its own"};
}

}  // namespace

void mark_fragment(Fragment& fragment, const PlannerOptions& options) {
  Survey survey;
  for_each_in_stage(fragment.root, [&](const Operator& each) { survey.add(each, options); });
  fragment.grouped = mark_grouped(fragment, survey, options);
  fragment.dynamic = mark_dynamic(fragment, survey, options);
  fragment.recoverable = mark_recoverable(fragment, options);

  const std::uint32_t streaming_tasks = std::min(options.streaming_tasks, survey.buckets);
  const bool stands_alone = fragment.dynamic && fragment.write() != nullptr &&
                            (fragment.recoverable || !survey.has_broadcast);
  fragment.tasks = stands_alone ? options.workers : streaming_tasks;
  fragment.on_every_worker = stands_alone;
  if (fragment.grouped && fragment.dynamic && survey.relation != nullptr) {
    fragment.follows = survey.relation->table->name;
    fragment.tasks = std::max(fragment.tasks, options.streaming_tasks);
    fragment.on_every_worker = fragment.tasks == options.workers;
  }
  fragment.units.count = fragment.grouped ? survey.buckets : streaming_tasks;
}

}  // namespace revenant::engine
