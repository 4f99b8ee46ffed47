#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "scenarios/programs/hadoop/class_committer.h"
#include "scenarios/programs/program_system.h"
#include "scenarios/programs/workloads/workloads.h"
#include "scenarios/query/load/key_readers.h"

namespace revenant::scenarios {
namespace {

using faults::JsonValue;

/// A choice is a name, or an object with `name` and options.
std::optional<JsonValue> member_of(const std::optional<JsonValue>& choice, std::string_view key) {
  if (choice && choice->is_text()) return key == "name" ? choice : std::nullopt;
  return choice ? choice->find(key) : std::nullopt;
}

void read_options(const std::optional<JsonValue>& value, QueryScenario& scenario) {
  for (const auto& [option, values] : scenario.committer.type->options) {
    const auto given = member_of(value, option);
    scenario.committer.options[option] = values.at(given ? given->one_of(option, values) : 0);
  }
}

void read_committer(const std::optional<JsonValue>& value, const Registry& registry,
                    QueryScenario& scenario) {
  const auto name = member_of(value, "name");
  if (name && !other_name_of(name->text()).empty() &&
      std::ranges::count(registry.committers, name->text(), &engine::CommitterType::name) == 0)
    name->refuse(other_name_of(name->text()));
  const engine::CommitterType& type =
      name ? named(*name, "committer", registry.committers) : registry.committers.at(0);
  if (const std::string misfit = incompatibility_of(type, scenario.store); name && !misfit.empty())
    name->refuse(misfit);
  scenario.committer.type = &type;
  read_options(value, scenario);
  JsonValue::Names keys{"name"};
  for (const engine::CommitterOption& option : type.options) keys.push_back(option.name);
  if (!value || value->is_text()) return;
  for (const JsonValue& member : value->members()) {
    if (!name && (member.key() == "writers" || faults::nearest_name(member.key(), {"command"})))
      member.refuse(R"(a program needs the key "command")");
    if (const auto meant = faults::nearest_name(member.key(), {"class", "pyspark"}); meant && !name)
      member.refuse(R"(did you mean "{}"?)", *meant);
    if (!name && member.key() == "class_path") member.refuse(R"(this needs the key "class")");
    if (keys.size() == 1 && member.key() != "name")
      member.refuse("the committer \"{}\" has no options", type.name);
  }
  value->allow_only(keys);
}

void read_policy(const std::optional<JsonValue>& value, QueryScenario& scenario) {
  engine::CommitterChoice& committer = scenario.committer;
  const engine::CommitterTraits& traits = committer.type->traits;
  if (value && !value->is_text())
    value->allow_only({"name", "speculation", "straggler_after", "fail_fast"});
  const auto name = member_of(value, "name");
  committer.policy =
      name ? static_cast<engine::CommitPolicy>(name->one_of("policy", engine::kPolicyNames))
           : traits.usual_policy;
  sim::KnobValues& pinned = scenario.run_config.pinned;
  if (const auto speculation = member_of(value, "speculation"))
    pinned.set(engine::policy_knobs::speculation, speculation->boolean() ? 1 : 0);
  if (const auto span = member_of(value, "straggler_after")) {
    const sim::Knob& knob = engine::policy_knobs::straggler_after;
    pinned.set(knob, span->duration(sim::Duration{knob.least}, sim::Duration{knob.most}).count());
  }
  const auto fail_fast = member_of(value, "fail_fast");
  if (!fail_fast || !fail_fast->boolean()) return;
  if (!needs_permission(committer.policy))
    fail_fast->refuse(
        R"(a coordinator knows who is committing only under the policy "spark" or "mapreduce")");
  committer.fails_fast = true;
}

void read_program_committer(const JsonValue& committer, const std::filesystem::path& folder,
                            QueryScenario& scenario) {
  const auto is_on = [&](std::string_view key) {
    return committer.find(key) && committer.at(key).boolean();
  };
  scenario.program = read_program(committer, folder, scenario.store);
  scenario.program_committer = std::make_shared<engine::CommitterType>(program_committer(
      scenario.program,
      {.repeatable_commit = is_on("repeatable_commit"),
       .recovers_tasks = is_on("recovers_tasks"),
       .obstacle_to_overwrite =
           is_on("overwrites")
               ? engine::no_obstacle
               : engine::never_overwrites(R"(the scenario does not give it "overwrites": true)")}));
  scenario.committer.type = scenario.program_committer.get();
}

void read_class(const JsonValue& committer, const std::filesystem::path& folder,
                QueryScenario& scenario) {
  const auto [program, type] = read_class_committer(committer, folder, scenario.store);
  scenario.program = program;
  scenario.program_committer = type;
  scenario.committer.type = type.get();
  read_options(committer, scenario);
}

}  // namespace

void read_commit_protocol(const ScenarioSource& source, QueryScenario& scenario) {
  const auto committer = source.root.find("committer");
  if (names_a_command(committer))
    read_program_committer(*committer, source.folder, scenario);
  else if (committer && key_of_real_code(committer->json()) == "class")
    read_class(committer.value(), source.folder, scenario);
  else
    read_committer(committer, source.registry, scenario);
  read_policy(source.root.find("policy"), scenario);
}

std::string other_name_of(std::string_view name) {
  if (name == "directory") return R"(Hadoop's "directory" committer is "staging" here)";
  return name == "file" ? R"(Hadoop's "file" committer is "v1" or "v2" here)" : "";
}

std::string incompatibility_of(const engine::CommitterType& committer, sim::StoreKind store) {
  if (committer.traits.can_write_to(store)) return "";
  return fmt::format("\"{}\" cannot write to {}: {}", committer.name,
                     sim::kStoreNames.at(sim::raw(store)), committer.traits.needs_s3_because);
}

}  // namespace revenant::scenarios
