#include "scenarios/query/generate/fuzz_input.h"

#include <nlohmann/json.hpp>

#include "scenarios/query/generate/generators.h"
#include "scenarios/query/run/query_workload.h"
#include "scenarios/query/shrink/query_input.h"

namespace revenant::scenarios {
namespace {

/// What is pinned may call for relations, or rule them out.
std::size_t percent_with_relations(const std::vector<std::string>& assignments) {
  std::size_t percent = 10;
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

Focus random_focus(faults::Dice& dice, bool allows_relations) {
  // In percent, in the order of `Focus`.
  constexpr std::array<std::size_t, 7> kShares{34, 3, 7, 9, 38, 8, 1};
  std::size_t focus = 0;
  for (std::size_t draw = dice.below(100); draw >= kShares.at(focus); ++focus)
    draw -= kShares.at(focus);
  const auto drawn = static_cast<Focus>(focus);
  return drawn == Focus::cache && !allows_relations ? Focus::protocol : drawn;
}

bool needs_s3(const faults::JsonValue& scenario, const Registry& registry) {
  const faults::JsonValue committer = scenario.at("committer");
  const auto name = committer.is_object() ? committer.find("name") : committer;
  return name && !named(*name, "committer", registry.committers).traits.needs_s3_because.empty();
}

}  // namespace

std::string FuzzedScenarios::generate(sim::Seed seed) const {
  // Two jobs that both replace a table's contents cannot run side by side.
  const bool appends = std::ranges::none_of(assignments_, [](const std::string& each) {
    return each.starts_with("committer") && each.find("replace") != std::string::npos;
  });
  faults::Json scenario;
  std::optional<faults::Json> overwriting;
  bool has_relations = false;
  faults::Dice::roll(seed, "scenario", [&](faults::Dice& dice) {
    const std::size_t percent = percent_with_relations(assignments_);
    const Focus focus = random_focus(dice, percent > 0);
    const NamedTables tables = random_tables(dice, focus);
    const bool has_hidden_columns = dice.percent(focus <= Focus::cache ? 0 : 20);
    scenario = random_scenario(dice, tables,
                               random_statements(dice, tables, has_hidden_columns, focus), focus);
    add_random_protocol(dice, scenario, focus, appends);
    has_relations = focus == Focus::cache ||
                    dice.percent(focus > Focus::layout || percent == 100 ? percent : 0);
    if (has_relations) add_random_relations(dice, scenario);
    if (!has_relations && focus == Focus::protocol && dice.percent(30))
      add_random_overwrites(dice, tables, overwriting.emplace(scenario));
  });
  if (!has_relations && !assignments_.empty() &&
      needs_s3(file_of(scenario.dump()).scenario(), registry_))
    scenario["store"] = raw(seed) % 2 == 0 ? "s3" : "s3-eventual";
  if (!overwriting) return scenario.dump();
  (*overwriting)["store"] = scenario["store"];
  return assignments_.empty() || is_valid(overwriting->dump()) ? overwriting->dump()
                                                               : scenario.dump();
}

// What is pinned may be a committer that cannot overwrite, or not in this way.
bool FuzzedScenarios::is_valid(const std::string& text) const {
  try {
    std::ignore = supply().build(text);
    return true;
  } catch (const faults::BadInput&) {
    return false;
  }
}

ScenarioFile FuzzedScenarios::file_of(std::string text) const {
  ScenarioFile file("the generated scenario", std::move(text), assignments_);
  const auto is_pinned = [&](std::string_view key, std::string_view word) {
    return std::ranges::any_of(assignments_, [&](const std::string& each) {
      return each.starts_with(key) && each.find(word) != std::string::npos;
    });
  };
  // The text may come from a corpus, and only the command line may name a program or a file.
  const std::string_view code = key_of_real_code(file.scenario().at("committer").json());
  if ((!code.empty() && !is_pinned("committer", code)) ||
      (!file.outside_data().empty() && !is_pinned("tables", "")))
    throw faults::BadInput("a generated scenario names no program and no file");
  return file;
}

std::shared_ptr<const faults::Input> FuzzedScenarios::input_of(const std::string& text) const {
  const ScenarioFile file = file_of(text);
  return query_input(file, rows_of(file), ".", registry_, 1);
}

faults::ScenarioSupply FuzzedScenarios::supply() const {
  return {
      [this](const std::string& text) {
        const ScenarioFile file = file_of(text);
        return std::make_shared<QueryWorkload>(read_query(
            {file.scenario(), ".", registry_, {.calibration_runs = 1, .exports_tables = false}}));
      },
      [this](sim::Seed seed) { return generate(seed); },
      [](const std::string& text, sim::Seed seed) {
        faults::Json scenario = faults::Json::parse(text);
        faults::Dice::roll(seed, "variant", [&](auto& dice) { vary_scenario(dice, scenario); });
        return scenario.dump();
      }};
}

}  // namespace revenant::scenarios
