#pragma once

#include "scenarios/spec/scenario.h"

/// How the reader of each kind of system reads the keys that all have. All of it throws `BadInput`.
namespace revenant::scenarios {

/// What those keys can say of one system.
struct SystemRules {
  sim::StoreKind store{};
  sim::Catalog<sim::Knob> knobs;
  properties::Properties properties;
  std::vector<std::string> roles;  ///< Of the hosts that can fail; the usual one first.
  std::function<std::string_view(faults::FaultKind)> obstacle_to;  ///< Beside those of the store.
  bool has_program = false;
  bool has_relations = false;
  bool states_tolerance = false;  ///< Whether it says which faults it survives.
};

/// Comes first. It checks the format and that every key is known, and reads `store`.
[[nodiscard]] SharedKeys read_store(const ScenarioSource& source);

/// Reads `knobs`, `faults`, `check` and `expect.violates`.
void read_shared_keys(const ScenarioSource& source, const SystemRules& rules, SharedKeys& keys);
void read_faults(const faults::JsonValue& value, const SystemRules& rules,
                 faults::RunConfig& run_config);
void read_checks(const faults::JsonValue& root, const SystemRules& rules, SharedKeys& keys);

/// Refuses `value` unless `property` is among those that are judged.
void require_checked(const faults::JsonValue& value, std::string_view property,
                     const SharedKeys& keys);

/// The kinds of fault that can strike the system, and its `checked` properties with their probes.
[[nodiscard]] faults::Inventory inventory_of(const SystemRules& rules,
                                             const properties::Properties& checked,
                                             sim::Catalog<sim::Knob> knobs,
                                             sim::Catalog<sim::Probe> probes);

/// The one of `known` that has the `name`, which is that of a `what`. Throws `BadInput`.
template <class Named>
const Named& named(const faults::JsonValue& name, std::string_view what,
                   const std::vector<Named>& known) {
  faults::JsonValue::Names names;
  for (const Named& each : known) names.push_back(each.name);
  return known[name.one_of(what, names)];
}

}  // namespace revenant::scenarios
