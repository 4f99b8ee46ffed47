#include "scenarios/query/load/query_scenario.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/config/bugs/every_bug.h"
#include "engine/config/cache_knobs.h"
#include "engine/config/rare_paths.h"
#include "engine/messages/liveness.h"
#include "engine/mutants/mutants.h"
#include "faults/inject/swarm_config.h"
#include "faults/input/knob_json.h"
#include "properties/built_in.h"
#include "properties/history/judges.h"
#include "scenarios/frontends/http/program_knobs.h"
#include "scenarios/query/load/key_readers.h"
#include "sim/cluster/schedule.h"
#include "sim/storage/core/knobs.h"

namespace revenant::scenarios {
namespace {

using faults::JsonValue;

constexpr auto kUnimplementedSettings = std::to_array<std::string_view>(
    {"partitioning_provider_catalog", "cte_partitioning_provider_catalog", "max_stage_retries",
     "cte_heuristic_replication_threshold", "query_max_written_intermediate_bytes",
     "streaming_for_partial_aggregation_enabled", "hive.max_buckets_for_grouped_execution",
     "hive.temporary_staging_directory_enabled", "hive.temporary_table_storage_format"});

void read_settings(const JsonValue& settings, sim::KnobValues& pinned) {
  for (const JsonValue& setting : settings.members()) {
    if (std::ranges::find(kUnimplementedSettings, setting.key()) != kUnimplementedSettings.end())
      setting.refuse("Revenant does not implement this setting of Presto's");
    for (const sim::Knob* knob : limit_knobs()) {
      if (knob->name == setting.key()) setting.refuse(R"(this belongs under "knobs")");
    }
  }
  faults::read_knobs(settings, "setting", engine::settings::all, pinned, "", "hive.");
  const sim::Duration longest_poll =
      pinned.duration(engine::settings::heartbeat) + engine::kReplyTimeout;
  if (pinned.duration(engine::settings::failure_timeout) < longest_poll)
    settings.refuse("{} must be at least {}, which is {} and the time for a reply",
                    engine::settings::failure_timeout.name, sim::format_duration(longest_poll),
                    engine::settings::heartbeat.name);
}

/// What makes the scenario one with relations, if anything does.
std::optional<JsonValue> first_relation_in(const JsonValue& root) {
  for (const JsonValue& table : root.at("tables").members()) {
    if (table.find("relation") || table.find("manifest")) return table;
  }
  for (const JsonValue& step : root.at("sql").one_or_many()) {
    for (const JsonValue& job : step.one_or_many()) {
      if (job.is_object() && job.find("ingest")) return job;
    }
  }
  return std::nullopt;
}

void read_cluster(const JsonValue& root, QueryScenario& scenario) {
  if (const auto cluster = root.find("cluster")) {
    cluster->allow_only({"workers", "workers_per_node"});
    scenario.cluster = ClusterSize::read(*cluster);
  }
  const auto relation = first_relation_in(root);
  if (relation && !capabilities(scenario.store).has_conditional_writes)
    relation->refuse(
        R"(a relation needs the store "s3": its manifest is replaced by a conditional write)");
  const auto steps = root.at("sql").one_or_many();
  scenario.has_relations = relation.has_value();
  scenario.is_elastic = relation || scenario.cluster.workers_per_node > 1 ||
                        std::ranges::any_of(steps, ClusterPlans::is_change);
}

void read_bugs(const JsonValue& names, sim::KnobValues& pinned) {
  const sim::Catalog<sim::Bug> all = engine::every_bug();
  JsonValue::Names known;
  for (const sim::Bug* bug : all) known.emplace_back(bug->name);
  for (const JsonValue& name : names.one_or_many()) pinned.set(*all[name.one_of("bug", known)], 1);
}

void read_cache(const JsonValue& cache, QueryScenario& scenario) {
  if (!scenario.has_relations)
    cache.refuse(
        R"(only relations are cached, and there is none; add an "ingest" step, or "relation" to a table)");
  faults::read_knobs(cache, "key", engine::cache_knobs::all, scenario.run_config.pinned, "cache.");
  const auto size = cache.find("size");
  const sim::KnobValues& pinned = scenario.run_config.pinned;
  if (size && pinned.number(engine::cache_knobs::target_miss_ratio) > 0 &&
      pinned.number(engine::cache_knobs::size) > pinned.number(engine::cache_knobs::max_size))
    size->refuse(R"(this is above "max_size")");
}

void read_expected_ending(const JsonValue& expect, QueryScenario& scenario) {
  if (const auto error = expect.find("error")) {
    require_checked(*error, properties::kLive, scenario);
    scenario.expected_error = error->text();
  }
  if (const auto empty = expect.find("empty")) scenario.expects_no_rows = empty->boolean();
}

/// Refuses statements that need the engine to read what a program has written in its own format.
void refuse_unreadable_output(const JsonValue& sql, const QueryScenario& scenario) {
  for (const Job& job : scenario.jobs) {
    const auto scans = scans_of(job.statement);
    const bool reads_output = std::ranges::any_of(
        scans, [&](const model::Scan* scan) { return !scenario.tables.contains(scan->table); });
    if (reads_output || !job.statement.creates_target || job.statement.target.relation ||
        job.plan->has_temporary_tables())
      sql.refuse(
          "the engine cannot read a program's own format, so each statement must create a table "
          R"(from those under "tables", without a materialized exchange)");
  }
}

}  // namespace

SystemRules rules_of(const QueryScenario& scenario, const properties::Properties& known) {
  const bool has_disks = scenario.committer.type->traits.uses_local_disk || scenario.has_relations;
  const auto obstacle_to = [has_disks, is_elastic = scenario.is_elastic](faults::FaultKind kind) {
    if (kind == faults::FaultKind::disk_full && !has_disks)
      return "this committer uses no local disk, and there is no relation to cache";
    return changes_members(kind) && !is_elastic
               ? "the scenario has no relation, and no step that changes its nodes"
               : "";
  };
  SystemRules rules{scenario.store,
                    limit_knobs(),
                    known,
                    {kWorkerRole, kCoordinatorRole},
                    obstacle_to,
                    scenario.program != nullptr,
                    scenario.has_relations,
                    true};
  if (scenario.program) rules.knobs.push_back(&program_knobs::silence);
  if (!scenario.is_read_by_program()) return rules;
  // All the others go by the files that a directory shows.
  std::erase_if(rules.properties, [](const properties::Property& each) {
    return each.name != "settles" && each.name != properties::kLive && each.name != "schedule";
  });
  // A table has one write, which nothing can come between.
  properties::Properties own = properties::table_properties();
  std::erase_if(own, [](const auto& each) { return each.name == properties::kIsolation; });
  rules.properties.insert(rules.properties.begin(), own.begin(), own.end());
  return rules;
}

QueryScenario read_query(const ScenarioSource& source, const GivenRows& given) {
  const JsonValue& root = source.root;
  QueryScenario scenario(read_store(source));
  scenario.options = source.options;
  read_commit_protocol(source, scenario);
  read_cluster(root, scenario);
  if (const auto cache = root.find("cache")) read_cache(*cache, scenario);
  if (const auto settings = root.find("settings"))
    read_settings(*settings, scenario.run_config.pinned);
  if (const auto bugs = root.find("bugs")) {
    read_bugs(*bugs, scenario.run_config.pinned);
    scenario.committer.type = &mutant_of(*scenario.committer.type);
  }
  read_shared_keys(source, rules_of(scenario, source.registry.properties), scenario);
  if (const auto expect = root.find("expect")) read_expected_ending(*expect, scenario);
  if (source.options.keys_only) return scenario;
  const JsonValue sql = root.at("sql");
  for (const JsonValue& entry : root.at("tables").members()) {
    const LoadedTable& table = scenario.tables[entry.key()] =
        read_table(entry, source.folder, given);
    for (const std::string& note : table.content.notes) {
      // Rows that are given come from no file, and their notes were told when they were read.
      if (!table.files.empty())
        scenario.notes.push_back(fmt::format("! {}: {}", table.files.front().string(), note));
    }
    scenario.catalog[entry.key()] = table.info;
  }
  read_statements(sql, scenario);
  if (scenario.is_read_by_program()) refuse_unreadable_output(sql, scenario);
  return scenario;
}

}  // namespace revenant::scenarios
