#include <algorithm>
#include <initializer_list>
#include <set>

#include "engine/config/bugs/every_bug.h"
#include "scenarios/query/run/answers.h"
#include "scenarios/query/run/inventory.h"

namespace revenant::scenarios {
namespace {

namespace bugs = engine::bugs;

struct Need {
  bool applies = false;
  bool is_met = false;
  const char* what = "";
};

/// What the statements of a scenario do between them.
struct PlanFeatures {
  bool shares_table = false;
  bool has_streams = false;
  bool reads_output = false;
  bool reads_hidden_columns = false;
  bool has_temporary_tables = false;
  bool lists_temporary_tables = false;
  bool shares_build = false;
  bool shares_right_build = false;
  bool segments = false;
  bool merges_files = false;
  bool streams_to_lifespans = false;
  bool overwrites_statically = false;
  bool overwrites_dynamically = false;
  bool overwrites_a_partition = false;

  explicit PlanFeatures(const QueryScenario& scenario) {
    std::set<std::string> written;
    for (const Job& job : scenario.jobs) {
      for (const model::Scan* scan : scans_of(job.statement))
        reads_output |= written.contains(scan->table);
      shares_table |= !written.insert(job.statement.target.name).second;
      reads_hidden_columns |= reads_hidden_column(job.statement, scenario.catalog);
      if (const auto& overwrite = job.statement.overwrite) {
        (overwrite->is_dynamic ? overwrites_dynamically : overwrites_statically) = true;
        overwrites_a_partition |= !overwrite->is_dynamic && !overwrite->partition.empty();
      }
      has_temporary_tables |= job.plan->has_temporary_tables();
      has_streams |= job.plan->has_streams();
      lists_temporary_tables |= job.plan->has_temporary_tables() && !job.plan->retries_every_task;
      for (const engine::Fragment& fragment : job.plan->fragments) {
        streams_to_lifespans |=
            fragment.dynamic && fragment.write() != nullptr && !fragment.producers.empty();
        for_each_in_stage(fragment.root, [&](const engine::Operator& each) { add(each); });
      }
    }
  }

  void add(const engine::Operator& each) {
    if (const auto* join = each.as<engine::HashJoin>(); join != nullptr && join->shared_build) {
      shares_build = true;
      shares_right_build |= join->step.keeps_right();
    }
    if (const auto* aggregation = each.as<engine::Aggregation>())
      segments |= !aggregation->pre_grouped.empty();
    if (const auto* scan = each.as<engine::TableScan>()) merges_files |= !scan->merge_by.empty();
  }
};

bool is_among(const sim::Bug& bug, std::initializer_list<const sim::Bug*> some) {
  return std::ranges::find(some, &bug) != some.end();
}

std::vector<Need> needs_of_protocol(const sim::Bug& bug, const QueryScenario& scenario) {
  const auto is_hunted_with = [&](std::string_view assignment) {
    return std::ranges::count(bug.spec.needs, assignment) > 0;
  };
  const std::string& committer = scenario.committer.type->name;
  const sim::StoreCapabilities& store = capabilities(scenario.store);
  const bool has_records = committer == "fenced" || committer == "snapshot";
  const engine::CommitPolicy policy = scenario.committer.policy;
  // These are hunted with one committer, and lie in code that others share.
  const bool is_shared =
      is_among(bug, {&bugs::aborts_all_uploads, &bugs::job_ids_collide, &bugs::abort_during_finish,
                     &bugs::record_on_lagging_store, &bugs::temp_read_from_replica});
  return {
      {is_hunted_with("committer=fenced") && !is_shared, committer == "fenced",
       "the committer fenced"},
      {is_hunted_with("committer=snapshot") && !is_shared, committer == "snapshot",
       "the committer snapshot"},
      {is_among(bug, {&bugs::record_on_lagging_store, &bugs::temp_read_from_replica}), has_records,
       "the committer fenced or snapshot"},
      {is_hunted_with("store=s3-eventual"), store.is_eventually_consistent,
       "the store s3-eventual"},
      {is_hunted_with("store=posix"), store.rename_replaces, "the store posix"},
      {&bug == &bugs::aborts_all_uploads, is_s3(scenario.store), "the store s3 or s3-eventual"},
      {&bug == &bugs::record_written_in_place,
       (has_records && !store.has_conditional_writes) || policy == engine::CommitPolicy::mapreduce,
       "a record on a filesystem: fenced or snapshot on another store than s3"},
      {is_hunted_with("policy=mapreduce"), policy == engine::CommitPolicy::mapreduce,
       "the policy mapreduce"},
      {is_hunted_with("policy=spark"), needs_permission(policy), "the policy spark or mapreduce"},
      {is_hunted_with("cache={}"), scenario.has_relations, "a relation to cache"}};
}

std::vector<Need> needs_of_statements(const sim::Bug& bug, const QueryScenario& scenario) {
  const PlanFeatures has(scenario);
  return {
      {&bug == &bugs::aborts_all_uploads ||
           (&bug == &bugs::job_ids_collide && !has.has_temporary_tables &&
            scenario.committer.type->traits.repeatable_commit),
       has.shares_table, "two statements that write one table"},
      {is_among(bug, {&bugs::fenced_trusts_listing, &bugs::fenced_skips_unread_record}),
       has.reads_output || has.lists_temporary_tables,
       "a statement that reads what another has written"},
      {&bug == &bugs::snapshot_sweeps_longer_ids, has.shares_table && scenario.jobs.size() >= 10,
       "ten statements, of which the first and the tenth write one table"},
      {is_among(bug, {&bugs::deletes_before_decision, &bugs::failed_delete_ignored,
                      &bugs::each_publisher_deletes}),
       has.overwrites_statically || has.overwrites_dynamically, "an overwrite"},
      {&bug == &bugs::empty_overwrite_keeps_rows, has.overwrites_statically, "a static overwrite"},
      {&bug == &bugs::overwrite_takes_whole_table, has.overwrites_a_partition,
       "a static overwrite with a value in PARTITION"},
      {&bug == &bugs::overwrite_forgets_partitions, has.overwrites_dynamically,
       "a dynamic overwrite"},
      {&bug == &bugs::unread_buffer_stays_open, has.has_streams, "a stage that streams to another"},
      {&bug == &bugs::bucket_is_read_bucket, has.reads_hidden_columns,
       R"(a join that reads "$bucket")"},
      {&bug == &bugs::build_freed_early, has.shares_build,
       "a join whose lifespans share a hash table"},
      {&bug == &bugs::right_join_by_lifespan, has.shares_right_build,
       "a right or full join of a bucketed table with a streamed one"},
      {&bug == &bugs::lose_deferred_tail, has.segments, "a segmented or streaming aggregation"},
      {&bug == &bugs::trust_bucket_order, has.merges_files,
       "an aggregation that relies on a table's order"},
      {&bug == &bugs::temp_read_from_replica, has.lists_temporary_tables,
       "a temporary table under the policy presto"},
      {&bug == &bugs::rollback_skips_scratch, has.has_temporary_tables, "a temporary table"},
      {&bug == &bugs::lazy_probe_tasks, has.streams_to_lifespans,
       "a broadcast join that streams, as with recoverable_grouped_execution off"}};
}

}  // namespace

sim::Catalog<sim::Bug> bugs_of(const QueryScenario& scenario) {
  sim::Catalog<sim::Bug> planted = engine::every_bug();
  std::erase_if(planted,
                [&](const sim::Bug* bug) { return !scenario.run_config.pinned.is_on(*bug); });
  return planted;
}

std::string unmet_need_of(const sim::Bug& bug, const QueryScenario& scenario) {
  std::string unmet;
  for (const auto& needs : {needs_of_protocol(bug, scenario), needs_of_statements(bug, scenario)}) {
    for (const Need& need : needs) {
      if (need.applies && !need.is_met)
        unmet += (unmet.empty() ? "" : ", and ") + std::string(need.what);
    }
  }
  return unmet;
}

}  // namespace revenant::scenarios
