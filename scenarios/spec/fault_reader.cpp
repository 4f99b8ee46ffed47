#include <span>

#include "faults/inject/swarm_config.h"
#include "faults/plan/case_file.h"
#include "faults/workload/simulated_workload.h"
#include "scenarios/spec/shared_keys.h"

namespace revenant::scenarios {
namespace {

/// What keeps `kind` from ever striking the system, or nothing.
std::string_view obstacle_to(faults::FaultKind kind, const SystemRules& rules) {
  const sim::StoreCapabilities& store = capabilities(rules.store);
  if (kind == faults::FaultKind::partial_delete && !store.speaks_s3)
    return "only S3 deletes in batches";
  if (kind == faults::FaultKind::conflict && !store.has_conditional_writes)
    return R"(only the store "s3" has conditional writes)";
  if (kind == faults::FaultKind::error_in_body && !rules.has_program)
    return R"(only a program sees HTTP; to the rest it is "error-before" or "error-after")";
  if (kind == faults::FaultKind::error_in_body && !store.speaks_s3)
    return "only S3 answers before its work is done";
  if (is_staleness(kind) && !store.is_eventually_consistent)
    return R"(only the store "s3-eventual" lags)";
  return rules.obstacle_to(kind);
}

faults::FaultKind read_possible_kind(const faults::JsonValue& name, const SystemRules& rules) {
  const faults::FaultKind kind = faults::read_fault_kind(name);
  if (const std::string_view obstacle = obstacle_to(kind, rules); !obstacle.empty())
    name.refuse("\"{}\" cannot strike here: {}", info(kind).name, obstacle);
  return kind;
}

void read_failure_rate(const faults::JsonValue& value, const std::vector<std::string>& roles,
                       faults::RunConfig& run_config) {
  value.allow_only({"mtbf", "kinds", "repair", "hosts"});

  run_config.profile = faults::Profile::mtbf;
  faults::FailureRate& rate = run_config.failure_rate;
  if (const faults::JsonValue mtbf = value.at("mtbf"); !mtbf.is_text() || mtbf.text() != "never")
    rate.mtbf = mtbf.duration(std::chrono::seconds(1));
  if (const auto repair = value.find("repair"))
    rate.mean_repair = repair->duration(std::chrono::milliseconds(1));
  const auto some_of = [&](const char* key) {
    const auto given = value.find(key);
    auto names = given ? given->one_or_many() : std::vector<faults::JsonValue>{};
    if (given && names.empty()) given->refuse("name at least one, or nothing could fail");
    return names;
  };
  auto& kinds = run_config.only_kinds.emplace();
  for (const faults::JsonValue& name : some_of("kinds")) {
    if (!can_lose_host(kinds.emplace_back(faults::read_fault_kind(name))))
      name.refuse("a host fails by crash, restart, pause, partition or one-way-partition");
  }
  if (kinds.empty()) kinds.push_back(faults::FaultKind::crash);

  for (const faults::JsonValue& name : some_of("hosts"))
    rate.roles.push_back(roles[name.one_of("role", roles)]);
  if (rate.roles.empty()) rate.roles.push_back(roles.at(0));
}

}  // namespace

void read_faults(const faults::JsonValue& value, const SystemRules& rules,
                 faults::RunConfig& run_config) {
  if (!value.is_list() && !value.is_object()) {
    run_config.profile = static_cast<faults::Profile>(
        value.one_of("profile", std::span(faults::kProfileNames).first(3)));
    if (!rules.states_tolerance && run_config.profile == faults::Profile::tolerable)
      value.refuse(
          R"(only the engine says which faults it survives; name them with {"kinds": [...]})");
    return;
  }
  if (value.is_object() && value.find("mtbf"))
    return read_failure_rate(value, rules.roles, run_config);
  if (value.is_object()) value.allow_only({"plan", "calm", "kinds", "mtbf"});
  if (const auto kinds = value.is_object() ? value.find("kinds") : std::nullopt) {
    if (value.members().size() > 1)
      kinds->refuse(R"(this narrows the swarm, and cannot go with "plan" or "calm")");
    auto& drawn = run_config.only_kinds.emplace();
    for (const faults::JsonValue& name : kinds->one_or_many())
      drawn.push_back(read_possible_kind(name, rules));
    return;
  }
  run_config.profile = faults::Profile::plan;
  if (const auto calm = value.is_object() ? value.find("calm") : std::nullopt)
    run_config.calm = sim::Instant{calm->duration()};
  const faults::JsonValue plan = value.is_list() ? value : value.at("plan");
  run_config.plan = faults::read_plan(plan);
  for (const faults::JsonValue& fault : plan.items()) read_possible_kind(fault.at("fault"), rules);
}

faults::Inventory inventory_of(const SystemRules& rules, const properties::Properties& checked,
                               sim::Catalog<sim::Knob> knobs, sim::Catalog<sim::Probe> probes) {
  faults::Inventory inventory{std::move(knobs), std::move(probes), {}, names_of(checked)};
  for (const faults::FaultKindInfo& kind : faults::fault_kinds()) {
    if (obstacle_to(kind.kind, rules).empty()) inventory.fault_kinds.push_back(kind.kind);
  }
  for (const properties::Property& property : checked)
    inventory.probes = sim::joined(inventory.probes, property.probes);
  return inventory;
}

}  // namespace revenant::scenarios
