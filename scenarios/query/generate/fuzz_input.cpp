#include "scenarios/query/generate/fuzz_input.h"

#include <fmt/format.h>

#include "faults/search/explorer.h"
#include "scenarios/query/generate/generators.h"
#include "scenarios/query/shrink/query_input.h"
#include "sim/kernel/random.h"

namespace revenant::scenarios {
namespace {

/// What is pinned may call for relations, or rule them out.
std::size_t percent_with_relations(const std::vector<std::string>& assignments) {
  std::size_t percent = 25;
  for (const std::string& each : assignments) {
    if (each.starts_with("cache") ||
        (each.starts_with("check") && each.find("cache-") != std::string::npos) ||
        (each.starts_with("faults") && each.find("node-") != std::string::npos))
      return 100;
    if ((each.starts_with("store") && each != "store=s3") || each.starts_with("sql") ||
        each.starts_with("tables"))
      percent = 0;
  }
  return percent;
}

bool needs_s3(const faults::JsonValue& scenario, const Registry& registry) {
  const faults::JsonValue committer = scenario.at("committer");
  const auto name = committer.is_object() ? committer.find("name") : committer;
  return name && !named(*name, "committer", registry.committers).traits.needs_s3_because.empty();
}

}  // namespace

ScenarioFile fuzzed_scenario(sim::Seed seed, const std::vector<std::string>& assignments,
                             const Registry& registry) {
  // Two jobs that both replace a table's contents cannot run side by side.
  const bool appends = std::ranges::none_of(assignments, [](const std::string& each) {
    return each.starts_with("committer") && each.find("replace") != std::string::npos;
  });
  std::string text;
  faults::Dice::roll(seed, "scenario", [&](faults::Dice& dice) {
    const NamedTables tables = random_tables(dice);
    const std::vector<std::string> statements = random_statements(dice, tables, dice.percent(20));
    text = with_random_protocol(dice, random_scenario(dice, tables, statements), appends);
  });
  bool has_relations = false;
  faults::Dice::roll(seed, "relations", [&](faults::Dice& dice) {
    has_relations = dice.percent(percent_with_relations(assignments));
    if (has_relations) text = with_random_relations(dice, text);
  });
  const std::string name = fmt::format("the scenario of seed {}", raw(seed));
  ScenarioFile file(name, text, assignments);
  if (has_relations || !needs_s3(file.scenario(), registry)) return file;
  std::vector<std::string> on_s3{raw(seed) % 2 == 0 ? "store=s3" : "store=s3-eventual"};
  on_s3.insert(on_s3.end(), assignments.begin(), assignments.end());
  return {name, std::move(text), on_s3};
}

std::shared_ptr<const faults::Input> fuzzed_input(sim::Seed seed,
                                                  const std::vector<std::string>& assignments,
                                                  const Registry& registry) {
  const ScenarioFile file = fuzzed_scenario(seed, assignments, registry);
  auto input = query_input(file, rows_of(file), ".", registry, 1);
  const bool is_pinned = std::ranges::any_of(assignments, [](const std::string& each) {
    return each.starts_with("faults") || each.starts_with("knobs.swarm.uniform=");
  });
  // A plan does not demand that the job succeeds, so it takes the place of the swarm only.
  const bool keeps_profile = is_pinned || sim::Random(seed, "gets a plan").below(2) != 0 ||
                             file.scenario().at("faults").text() != "swarm";
  return keeps_profile ? input : faults::with_generated_plans(input);
}

}  // namespace revenant::scenarios
