#include "scenarios/spec/protocol_system.h"

#include <nlohmann/json.hpp>

#include "properties/built_in.h"
#include "properties/core/judging.h"
#include "scenarios/spec/shared_keys.h"

namespace revenant::scenarios {
namespace {

class ProtocolWorkload final : public faults::SimulatedWorkload {
 public:
  ProtocolWorkload(Protocol protocol, sim::StoreKind store, properties::Properties checked,
                   faults::RunConfig run_config, faults::Inventory inventory)
      : SimulatedWorkload(std::move(run_config), std::move(inventory)),
        protocol_(std::move(protocol)),
        store_(store),
        checked_(std::move(checked)) {}

 private:
  [[nodiscard]] faults::FaultSurface fault_surface(
      const sim::KnobValues& /*knobs*/) const override {
    faults::FaultSurface surface = protocol_.fault_surface;
    surface.store_timeout = std::max(surface.store_timeout, capabilities(store_).call_timeout);
    return surface;
  }

  [[nodiscard]] properties::Outcome perform(faults::Trial& trial) const override {
    ProtocolRun run = protocol_.perform(trial, store_, checked_);
    // A replay tells of the first violation, so they keep the order in which they were reported.
    properties::Properties in_order = checked_;
    std::ranges::stable_sort(in_order, {}, [&](const properties::Property& property) {
      return std::ranges::find(run.reported, property.name, &properties::Violation::property);
    });
    judge_run({run.outcome, nullptr, &run.tables, run.reported}, in_order, run.outcome);
    return std::move(run.outcome);
  }

  Protocol protocol_;
  sim::StoreKind store_;
  properties::Properties checked_;
};

/// A scenario that is all in its text.
class TextInput final : public faults::Input {
 public:
  TextInput(faults::Json scenario, ProtocolInput rules, std::filesystem::path folder,
            const Registry& registry)
      : scenario_(std::move(scenario)),
        rules_(std::move(rules)),
        folder_(std::move(folder)),
        registry_(registry) {}

  [[nodiscard]] std::shared_ptr<const faults::Workload> build() const override {
    const faults::JsonDocument document("the scenario", faults::to_text(scenario_));
    return read_scenario({faults::JsonValue(document), folder_, registry_}).system->workload();
  }

  [[nodiscard]] std::shared_ptr<const Input> smaller(std::size_t position) const override {
    std::vector<ScenarioEdit> edits;
    if (rules_.edits) edits = rules_.edits(scenario_);
    for (ScenarioEdit& edit : edits_of_settings(scenario_)) edits.push_back(std::move(edit));
    if (position >= edits.size()) return nullptr;
    const auto variant = std::make_shared<TextInput>(*this);
    edits[position](variant->scenario_);
    return variant;
  }

  [[nodiscard]] std::shared_ptr<const Input> pinned(sim::Seed seed) const override {
    if (!rules_.pin) return nullptr;
    const auto variant = std::make_shared<TextInput>(*this);
    rules_.pin(variant->scenario_, seed);
    return variant;
  }

  [[nodiscard]] std::size_t operations() const override {
    return rules_.operations ? rules_.operations(scenario_) : 0;
  }

  [[nodiscard]] std::optional<std::string> text() const override {
    return faults::to_text(scenario_);
  }

 private:
  faults::Json scenario_;
  ProtocolInput rules_;
  std::filesystem::path folder_;
  const Registry& registry_;
};

void refuse_query_keys(const faults::JsonValue& root, bool has_program) {
  for (const char* key :
       {"tables", "sql", "cluster", "cache", "policy", "settings", "bugs", "committer"}) {
    if (const auto value = root.find(key); value && !(has_program && value->key() == "committer"))
      value->refuse("a scenario with \"{}\" runs no query, so this would do nothing",
                    !has_program                           ? "protocol"
                    : root.at("committer").find("writers") ? "writers"
                                                           : "pyspark");
  }
}

Scenario read_protocol(const ScenarioSource& source) {
  Scenario scenario{read_store(source), nullptr};
  const faults::JsonValue name = source.root.at("protocol");
  if (source.registry.protocols.empty())
    name.refuse("this program has no protocol of its own; docs/library.md shows how to add one");
  scenario.system = std::make_shared<ProtocolSystem>(
      source, named(name, "protocol", source.registry.protocols), false, scenario);
  return scenario;
}

}  // namespace

ProtocolSystem::ProtocolSystem(const ScenarioSource& source, const Protocol& protocol,
                               bool has_program, SharedKeys& keys)
    : name_(protocol.name), input_(protocol.input) {
  refuse_query_keys(source.root, has_program);
  const auto obstacle_to = [&](faults::FaultKind kind) {
    return info(kind).target == faults::FaultKindInfo::Target::job ? "it needs the query engine"
                                                                   : protocol.obstacle_to(kind);
  };
  SystemRules rules{keys.store,          sim::joined(world_knobs(), protocol.knobs),
                    protocol.properties, {},
                    obstacle_to,         has_program};
  rules.properties.push_back(properties::self_checked(std::string(properties::kLive)));
  for (const faults::Victims& each : protocol.fault_surface.victims)
    rules.roles.push_back(each.role);
  read_shared_keys(source, rules, keys);
  if (const auto expect = source.root.find("expect")) {
    if (const auto error = expect->find("error"))
      error->refuse("only a query can be expected to end in an error");
    if (const auto empty = expect->find("empty"))
      empty->refuse("only a query can be expected to write no row");
  }
  workload_ = std::make_shared<ProtocolWorkload>(
      protocol, keys.store, keys.checked, keys.run_config,
      inventory_of(rules, keys.checked, rules.knobs, protocol.probes));
}

std::shared_ptr<const faults::Input> ProtocolSystem::input(const ScenarioFile& file,
                                                           const std::filesystem::path& destination,
                                                           const Registry& registry) const {
  return std::make_shared<TextInput>(faults::Json::parse(file.relocated_to(destination)), input_,
                                     destination, registry);
}

SystemKind protocol_kind() {
  return {[](const faults::JsonValue& root) { return root.find("protocol").has_value(); },
          read_protocol};
}

}  // namespace revenant::scenarios
