#include <algorithm>

#include "scenarios/spec/shared_keys.h"

namespace revenant::scenarios {
namespace {

using faults::JsonValue;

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
    if (check ? std::ranges::find(wanted, &each) != wanted.end()
              : each.by_default && (has_relations || !each.needs_relations))
      checked.push_back(each);
  }
  return checked;
}

}  // namespace

void require_checked(const JsonValue& value, std::string_view property, const SharedKeys& keys) {
  if (std::ranges::count(keys.checked, property, &properties::Property::name) == 0)
    value.refuse(R"(this needs the property "{}" to be judged; add it to "check")", property);
}

void read_checks(const JsonValue& root, const SystemRules& rules, SharedKeys& keys) {
  keys.checked = read_checked(root.find("check"), rules.properties, rules.has_relations);
  keys.names_checked = root.find("check").has_value();
  const auto expect = root.find("expect");
  if (!expect) return;
  expect->allow_only({"violates", "error", "empty"});
  if (const auto violates = expect->find("violates")) {
    for (const JsonValue& name : violates->one_or_many())
      require_checked(
          name,
          keys.expected_violations.emplace_back(named(name, "property", rules.properties).name),
          keys);
  }
}

}  // namespace revenant::scenarios
