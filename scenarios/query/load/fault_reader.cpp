#include "scenarios/query/load/fault_reader.h"

#include <span>

#include <fmt/format.h>

#include "faults/inject/attack.h"
#include "faults/plan/plan_json.h"
#include "scenarios/query/run/deployment.h"

namespace revenant::scenarios {
namespace {

void refuse_impossible(const faults::JsonValue& name, faults::FaultKind kind,
                       const Scenario& scenario) {
  if (const std::string_view obstacle = obstacle_to(kind, scenario); !obstacle.empty())
    name.refuse(fmt::format("\"{}\" cannot strike here: {}", info(kind).name, obstacle));
}

std::string_view obstacle_in(const Protocol& protocol, faults::FaultKind kind) {
  using Target = faults::FaultKindInfo::Target;
  if (info(kind).target == Target::job) return "it needs the query engine";
  return protocol.obstacle_to(kind);
}

void read_failure_rate(const faults::JsonValue& value, Scenario& scenario) {
  value.allow_only({"mtbf", "kinds", "repair", "hosts"});
  faults::Regime& regime = scenario.regime;
  regime.profile = faults::Profile::mtbf;
  faults::FailureRate& rate = regime.failure_rate;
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
  auto& kinds = regime.only_kinds.emplace();
  for (const faults::JsonValue& name : some_of("kinds")) {
    if (!can_lose_host(kinds.emplace_back(faults::read_fault_kind(name))))
      name.refuse("a host fails by crash, restart, pause, partition or one-way-partition");
  }
  if (kinds.empty()) kinds.push_back(faults::FaultKind::crash);
  std::vector<std::string> roles;
  if (!scenario.protocol) roles = {kWorkerRole, kCoordinatorRole};
  if (scenario.protocol) {
    for (const faults::Victims& each : scenario.protocol->terrain.victims)
      roles.push_back(each.role);
  }
  for (const faults::JsonValue& name : some_of("hosts"))
    rate.roles.push_back(roles[name.one_of("role", roles)]);
  if (rate.roles.empty()) rate.roles.push_back(roles.at(0));
}

}  // namespace

void read_faults(const faults::JsonValue& value, Scenario& scenario) {
  faults::Regime& regime = scenario.regime;
  if (!value.is_list() && !value.is_object()) {
    regime.profile = static_cast<faults::Profile>(
        value.one_of("profile", std::span(faults::kProfileNames).first(3)));
    if (scenario.protocol && regime.profile == faults::Profile::tolerable)
      value.refuse(
          R"(only the engine says which faults it survives; name them with {"kinds": [...]})");
    return;
  }
  if (value.is_object() && value.find("mtbf")) return read_failure_rate(value, scenario);
  if (value.is_object()) value.allow_only({"plan", "calm", "kinds", "mtbf"});
  if (const auto kinds = value.is_object() ? value.find("kinds") : std::nullopt) {
    if (value.members().size() > 1)
      kinds->refuse(R"(this narrows the swarm, and cannot go with "plan" or "calm")");
    auto& drawn = regime.only_kinds.emplace();
    for (const faults::JsonValue& name : kinds->one_or_many())
      refuse_impossible(name, drawn.emplace_back(faults::read_fault_kind(name)), scenario);
    return;
  }
  regime.profile = faults::Profile::plan;
  if (const auto calm = value.is_object() ? value.find("calm") : std::nullopt)
    regime.calm = sim::Instant{calm->duration()};
  const faults::JsonValue plan = value.is_list() ? value : value.at("plan");
  regime.plan = faults::read_plan(plan);
  for (const faults::JsonValue& fault : plan.items())
    refuse_impossible(fault.at("fault"), faults::read_fault_kind(fault.at("fault")), scenario);
}

std::string_view obstacle_to(faults::FaultKind kind, const Scenario& scenario) {
  if (kind == faults::FaultKind::partial_delete && !is_s3(scenario.store))
    return "only S3 deletes in batches";
  if (kind == faults::FaultKind::conflict && !capabilities(scenario.store).has_conditional_writes)
    return R"(only the store "s3" has conditional writes)";
  if (kind == faults::FaultKind::error_in_body && !scenario.program)
    return R"(only a program sees HTTP; to the rest it is "error-before" or "error-after")";
  if (is_staleness(kind) && !capabilities(scenario.store).is_eventually_consistent)
    return R"(only the store "s3-eventual" lags)";

  if (scenario.protocol) return obstacle_in(*scenario.protocol, kind);
  if (kind == faults::FaultKind::disk_full && !scenario.committer.type->traits.uses_local_disk &&
      !scenario.has_relations)
    return "this committer uses no local disk, and there is no relation to cache";
  if (changes_members(kind) && !scenario.is_elastic)
    return "the scenario has no relation, and no step that changes its nodes";
  return "";
}

}  // namespace revenant::scenarios
