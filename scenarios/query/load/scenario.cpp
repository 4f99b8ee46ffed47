#include "scenarios/query/load/scenario.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/committers/built_in.h"
#include "engine/config/bugs/every_bug.h"
#include "engine/config/cache_knobs.h"
#include "engine/config/rare_paths.h"
#include "engine/messages/liveness.h"
#include "engine/mutants/mutants.h"
#include "faults/inject/attack.h"
#include "faults/input/knob_json.h"
#include "faults/plan/plan_json.h"
#include "properties/built_in.h"
#include "scenarios/query/load/check_reader.h"
#include "scenarios/query/load/commit_reader.h"
#include "scenarios/query/load/fault_reader.h"
#include "scenarios/query/load/program_reader.h"
#include "scenarios/query/load/statement_reader.h"
#include "sim/cluster/schedule.h"
#include "sim/storage/core/knobs.h"

namespace revenant::scenarios {
namespace {

using faults::JsonValue;

constexpr std::int64_t kScenarioFormat = 1;

constexpr auto kUnimplementedSettings = std::to_array<std::string_view>(
    {"partitioning_provider_catalog", "cte_partitioning_provider_catalog", "max_stage_retries",
     "cte_heuristic_replication_threshold", "query_max_written_intermediate_bytes",
     "streaming_for_partial_aggregation_enabled", "hive.max_buckets_for_grouped_execution",
     "hive.temporary_staging_directory_enabled", "hive.temporary_table_storage_format"});

void read_settings(const JsonValue& settings, sim::KnobValues& pinned) {
  for (const JsonValue& setting : settings.members()) {
    if (std::find(kUnimplementedSettings.begin(), kUnimplementedSettings.end(), setting.key()) !=
        kUnimplementedSettings.end()) {
      setting.refuse("Revenant does not implement this setting of Presto's");
    }
    for (const sim::Knob* knob : limit_knobs()) {
      if (knob->name == setting.key()) setting.refuse(R"(this belongs under "knobs")");
    }
  }
  faults::read_knobs(settings, "setting", engine::settings::all, pinned);
  const sim::Duration longest_poll =
      pinned.duration(engine::settings::heartbeat) + engine::kReplyPatience;
  if (pinned.duration(engine::settings::failure_timeout) < longest_poll) {
    settings.refuse(fmt::format("{} must be at least {}, which is {} and the time for a reply",
                                engine::settings::failure_timeout.name,
                                sim::format_duration(longest_poll),
                                engine::settings::heartbeat.name));
  }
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

void read_cluster(const JsonValue& root, Scenario& scenario) {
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
                        std::any_of(steps.begin(), steps.end(), Rosters::is_change);
}

void read_bugs(const JsonValue& names, sim::KnobValues& pinned) {
  const sim::Catalog<sim::Bug> all = engine::every_bug();
  JsonValue::Names known;
  for (const sim::Bug* bug : all) known.emplace_back(bug->name);
  for (const JsonValue& name : names.one_or_many()) pinned.set(*all[name.one_of("bug", known)], 1);
}

void read_cache(const JsonValue& cache, Scenario& scenario) {
  if (!scenario.has_relations)
    cache.refuse(
        R"(only relations are cached, and there is none; add an "ingest" step, or "relation" to a table)");
  faults::read_knobs(cache, "key", engine::cache_knobs::all, scenario.regime.pinned, "cache.");
  const auto size = cache.find("size");
  const sim::KnobValues& pinned = scenario.regime.pinned;
  if (size && pinned.number(engine::cache_knobs::target_miss_ratio) > 0 &&
      pinned.number(engine::cache_knobs::size) > pinned.number(engine::cache_knobs::max_size))
    size->refuse(R"(this is above "max_size")");
}

/// A scenario without the engine has no use for most keys.
void refuse_engine_keys(const JsonValue& root) {
  const bool has_writers = !root.find("protocol");
  for (const char* key :
       {"tables", "sql", "cluster", "cache", "policy", "settings", "bugs", "committer"}) {
    const auto value = root.find(key);
    if (value && !(has_writers && value->key() == "committer"))
      value->refuse(fmt::format("a scenario with \"{}\" runs no query, so this would do nothing",
                                has_writers ? "writers" : "protocol"));
  }
}

}  // namespace

Registry Registry::built_in() {
  return {engine::built_in_committers(), properties::built_in_properties()};
}

Scenario read_regime(const JsonValue& root, const Registry& registry,
                     const std::filesystem::path& folder) {
  if (const auto format = root.find("format");
      format && format->integer(1, INT32_MAX) > kScenarioFormat) {
    format->refuse(fmt::format(
        "this scenario needs a newer Revenant: this one reads formats up to {}", kScenarioFormat));
  }
  root.allow_only({"format", "tables", "sql", "cluster", "cache", "store", "committer", "policy",
                   "settings", "knobs", "faults", "check", "expect", "bugs", "protocol", "study"});
  Scenario scenario;
  read_commit_protocol(root, folder, registry, scenario);
  if (scenario.protocol) {
    refuse_engine_keys(root);
  } else {
    read_cluster(root, scenario);
  }
  if (const auto cache = root.find("cache")) read_cache(*cache, scenario);
  if (const auto settings = root.find("settings")) read_settings(*settings, scenario.regime.pinned);
  if (const auto knobs = root.find("knobs"))
    faults::read_knobs(*knobs, "knob", scenario.protocol ? world_knobs() : limit_knobs(),
                       scenario.regime.pinned);
  // A program may count on S3's documented limit, which the swarm would shrink.
  if (const sim::Knob& batch = sim::store_knobs::delete_batch;
      scenario.program && !scenario.regime.pinned.is_set(batch))
    scenario.regime.pinned.set(batch, batch.standard);
  if (const auto bugs = root.find("bugs")) {
    read_bugs(*bugs, scenario.regime.pinned);
    scenario.committer.type = &mutant_of(*scenario.committer.type);
  }
  if (const auto faults = root.find("faults")) read_faults(*faults, scenario);
  read_checks(root, registry, scenario);
  return scenario;
}

Scenario read_scenario(const JsonValue& root, const std::filesystem::path& folder,
                       const Registry& registry, const GivenRows& given) {
  Scenario scenario = read_regime(root, registry, folder);
  if (scenario.protocol) return scenario;
  const JsonValue sql = root.at("sql");
  for (const JsonValue& entry : root.at("tables").members()) {
    const LoadedTable& table = scenario.tables[entry.key()] = read_table(entry, folder, given);
    for (const std::string& note : table.content.notes)
      scenario.notes.push_back(fmt::format("! {}: {}", table.files.at(0).string(), note));
    scenario.catalog[entry.key()] = table.info;
  }
  read_statements(sql, scenario);
  if (scenario.is_judged_by_samples()) refuse_unreadable_output(sql, scenario);
  return scenario;
}

sim::Catalog<sim::Knob> world_knobs() {
  return sim::joined(sim::store_knobs::all,
                     sim::joined(sim::schedule_knobs::all, faults::swarm_knobs::all));
}

sim::Catalog<sim::Knob> limit_knobs() {
  return sim::joined(sim::joined(sim::store_knobs::all, engine::knobs::all),
                     sim::joined(sim::schedule_knobs::all, faults::swarm_knobs::all));
}

sim::Catalog<sim::Knob> every_knob() {
  return sim::joined(sim::joined(engine::settings::all, limit_knobs()),
                     sim::joined(engine::policy_knobs::all, engine::cache_knobs::all));
}

}  // namespace revenant::scenarios
