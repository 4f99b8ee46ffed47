#include "scenarios/query/scenario.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/bugs/every_bug.h"
#include "engine/committers/built_in.h"
#include "engine/messages/cache_knobs.h"
#include "engine/messages/liveness.h"
#include "engine/messages/rare_paths.h"
#include "faults/inject/attack.h"
#include "faults/plan/knob_json.h"
#include "faults/plan/plan_json.h"
#include "scenarios/query/commit_reader.h"
#include "scenarios/query/fault_reader.h"
#include "scenarios/query/statement_reader.h"
#include "sim/cluster/schedule.h"
#include "sim/storage/knobs.h"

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
  if (relation && scenario.store != sim::StoreKind::s3)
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

properties::Properties read_checked(const std::optional<JsonValue>& check, const Registry& registry,
                                    bool has_relations) {
  std::vector<const properties::Property*> wanted;
  if (check) {
    for (const JsonValue& name : check->one_or_many()) {
      wanted.push_back(&named(name, "property", registry.properties));
      if (wanted.back()->is_of_caches() && !has_relations)
        name.refuse("the scenario has no relation, so this could not fail");
    }
    if (wanted.empty()) check->refuse("name at least one property, or no run could fail");
  }
  properties::Properties checked;
  for (const properties::Property& each : registry.properties) {
    if (check ? std::find(wanted.begin(), wanted.end(), &each) != wanted.end()
              : each.by_default && (has_relations || !each.is_of_caches()))
      checked.push_back(each);
  }
  return checked;
}

void read_expectations(const JsonValue& expect, const Registry& registry, Scenario& scenario) {
  expect.allow_only({"violates", "error"});
  const auto require_checked = [&](const JsonValue& value, std::string_view property) {
    if (std::none_of(scenario.checked.begin(), scenario.checked.end(),
                     [&](const auto& each) { return each.name == property; })) {
      value.refuse(
          fmt::format(R"(this needs the property "{}" to be judged; add it to "check")", property));
    }
  };
  if (const auto violates = expect.find("violates")) {
    for (const JsonValue& name : violates->one_or_many()) {
      require_checked(name, scenario.expected_violations.emplace_back(
                                named(name, "property", registry.properties).name));
    }
  }
  if (const auto error = expect.find("error")) {
    require_checked(*error, faults::kLiveProperty);
    scenario.expected_error = error->text();
  }
}

}  // namespace

Registry Registry::built_in() {
  return {engine::built_in_committers(), properties::built_in_properties()};
}

Scenario read_regime(const JsonValue& root, const Registry& registry) {
  if (const auto format = root.find("format");
      format && format->integer(1, INT32_MAX) > kScenarioFormat) {
    format->refuse(fmt::format(
        "this scenario needs a newer Revenant: this one reads formats up to {}", kScenarioFormat));
  }
  root.allow_only({"format", "tables", "sql", "cluster", "cache", "store", "committer", "policy",
                   "settings", "knobs", "faults", "check", "expect", "bugs"});
  Scenario scenario;
  read_commit_protocol(root, registry, scenario);
  read_cluster(root, scenario);
  if (const auto cache = root.find("cache")) read_cache(*cache, scenario);
  if (const auto settings = root.find("settings")) read_settings(*settings, scenario.regime.pinned);
  if (const auto knobs = root.find("knobs"))
    faults::read_knobs(*knobs, "knob", limit_knobs(), scenario.regime.pinned);
  if (const auto bugs = root.find("bugs")) read_bugs(*bugs, scenario.regime.pinned);
  if (const auto faults = root.find("faults")) read_faults(*faults, scenario);
  scenario.checked = read_checked(root.find("check"), registry, scenario.has_relations);
  if (const auto expect = root.find("expect")) read_expectations(*expect, registry, scenario);

  return scenario;
}

Scenario read_scenario(const JsonValue& root, const std::filesystem::path& folder,
                       const Registry& registry, const GivenRows& given) {
  Scenario scenario = read_regime(root, registry);
  const JsonValue sql = root.at("sql");
  for (const JsonValue& entry : root.at("tables").members()) {
    const LoadedTable& table = scenario.tables[entry.key()] = read_table(entry, folder, given);
    for (const std::string& note : table.content.notes)
      scenario.notes.push_back(fmt::format("! {}: {}", table.files.at(0).string(), note));
    scenario.catalog[entry.key()] = table.info;
  }
  read_statements(sql, scenario);
  return scenario;
}

sim::Catalog<sim::Knob> limit_knobs() {
  return sim::joined(sim::joined(sim::store_knobs::all, engine::knobs::all),
                     sim::joined(sim::schedule_knobs::all, faults::swarm_knobs::all));
}

}  // namespace revenant::scenarios
