#include "scenarios/query/scenario.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "engine/committers/built_in.h"
#include "engine/messages/liveness.h"
#include "engine/messages/rare_paths.h"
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
constexpr std::int64_t kMostWorkers = 2000;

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

properties::Properties read_checked(const std::optional<JsonValue>& check,
                                    const Registry& registry) {
  std::vector<const properties::Property*> wanted;
  if (check) {
    for (const JsonValue& name : check->one_or_many())
      wanted.push_back(&named(name, "property", registry.properties));
    if (wanted.empty()) check->refuse("name at least one property, or no run could fail");
  }
  properties::Properties checked;
  for (const properties::Property& each : registry.properties) {
    if (check ? std::find(wanted.begin(), wanted.end(), &each) != wanted.end() : each.by_default)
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
  root.allow_only({"format", "tables", "sql", "cluster", "store", "committer", "policy", "settings",
                   "knobs", "faults", "check", "expect"});
  Scenario scenario;
  if (const auto cluster = root.find("cluster")) {
    cluster->allow_only({"workers"});
    if (const auto workers = cluster->find("workers"))
      scenario.workers = static_cast<std::size_t>(workers->integer(1, kMostWorkers));
  }
  read_commit_protocol(root, registry, scenario);
  if (const auto settings = root.find("settings")) read_settings(*settings, scenario.regime.pinned);
  if (const auto knobs = root.find("knobs"))
    faults::read_knobs(*knobs, "knob", limit_knobs(), scenario.regime.pinned);
  if (const auto faults = root.find("faults")) read_faults(*faults, scenario);
  scenario.checked = read_checked(root.find("check"), registry);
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
      scenario.notes.push_back(fmt::format("! {}: {}", table.file.string(), note));
    scenario.catalog[entry.key()] = table.info;
  }
  read_statements(sql, scenario);
  return scenario;
}

sim::Catalog<sim::Knob> limit_knobs() {
  return sim::joined(sim::joined(sim::store_knobs::all, engine::knobs::all),
                     sim::schedule_knobs::all);
}

}  // namespace revenant::scenarios
