#include "scenarios/query/load/check_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "properties/built_in.h"
#include "properties/history/sampled_writes.h"

namespace revenant::scenarios {
namespace {

using faults::JsonValue;

/// The properties that can be judged in `scenario`.
properties::Properties properties_for(const Scenario& scenario, const Registry& registry) {
  properties::Properties known;
  if (scenario.protocol) {
    known = scenario.protocol->properties;
    known.push_back(properties::self_checked(std::string(properties::kLive)));
    return known;
  }
  if (!scenario.is_judged_by_samples()) return registry.properties;
  // All the others go by the files that a directory shows.
  known.push_back(properties::commits_once());
  std::copy_if(registry.properties.begin(), registry.properties.end(), std::back_inserter(known),
               [](const properties::Property& each) {
                 return each.name == "settles" || each.name == properties::kLive ||
                        each.name == "schedule";
               });
  return known;
}

properties::Properties read_checked(const std::optional<JsonValue>& check,
                                    const properties::Properties& known, bool has_relations) {
  std::vector<const properties::Property*> wanted;
  if (check) {
    for (const JsonValue& name : check->one_or_many()) {
      wanted.push_back(&named(name, "property", known));
      if (wanted.back()->needs_relations && !has_relations)
        name.refuse("the scenario has no relation, so this could not fail");
    }
    if (wanted.empty()) check->refuse("name at least one property, or no run could fail");
  }
  properties::Properties checked;
  for (const properties::Property& each : known) {
    if (check ? std::find(wanted.begin(), wanted.end(), &each) != wanted.end()
              : each.by_default && (has_relations || !each.needs_relations))
      checked.push_back(each);
  }
  return checked;
}

void read_expectations(const JsonValue& expect, const properties::Properties& known,
                       Scenario& scenario) {
  expect.allow_only({"violates", "error", "empty"});
  const auto require_checked = [&](const JsonValue& value, std::string_view property) {
    if (std::none_of(scenario.checked.begin(), scenario.checked.end(),
                     [&](const auto& each) { return each.name == property; })) {
      value.refuse(
          fmt::format(R"(this needs the property "{}" to be judged; add it to "check")", property));
    }
  };
  if (const auto violates = expect.find("violates")) {
    for (const JsonValue& name : violates->one_or_many()) {
      require_checked(
          name, scenario.expected_violations.emplace_back(named(name, "property", known).name));
    }
  }
  if (const auto error = expect.find("error")) {
    if (scenario.protocol) error->refuse("only a query can be expected to end in an error");
    require_checked(*error, properties::kLive);
    scenario.expected_error = error->text();
  }
  if (const auto empty = expect.find("empty")) {
    if (scenario.protocol) empty->refuse("only a query can be expected to write no row");
    scenario.expects_no_rows = empty->boolean();
  }
}

}  // namespace

void read_checks(const JsonValue& root, const Registry& registry, Scenario& scenario) {
  const properties::Properties known = properties_for(scenario, registry);
  scenario.checked = read_checked(root.find("check"), known, scenario.has_relations);
  scenario.names_checked = root.find("check").has_value();
  if (const auto expect = root.find("expect")) read_expectations(*expect, known, scenario);
}

}  // namespace revenant::scenarios
