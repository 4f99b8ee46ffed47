#include "scenarios/query/random/fuzz_input.h"

#include <fmt/format.h>

#include "faults/search/explorer.h"
#include "scenarios/query/query_input.h"
#include "scenarios/query/random/queries.h"
#include "scenarios/query/random/relations.h"
#include "scenarios/query/random/scenario.h"

namespace revenant::scenarios {
namespace {

/// The further strikes at some stretch of the run's points. Listing them all would take longer than
/// the run.
std::vector<faults::Placement> strikes_somewhere(Dice& dice, const faults::SearchSpace& space,
                                                 const faults::Placement& parent,
                                                 faults::Run& run) {
  constexpr std::size_t kStretch = 30;
  constexpr int kTries = 8;
  const std::size_t end = run.points_before_calm;
  std::vector<faults::Placement> found;
  faults::Placement from = parent;
  for (int tries = 0; found.empty() && tries < kTries && parent.next_point < end; ++tries) {
    from.next_point = dice.between(parent.next_point, end - 1);
    run.points_before_calm = std::min(end, from.next_point + kStretch);
    found = next_strikes(space, from, run);
  }
  run.points_before_calm = end;
  return found;
}

/// Chooses cases whose plan is a random way down the explorer's tree. A fault can so be aimed at
/// what an earlier one has caused.
class GeneratedPlans final : public faults::Workload {
 public:
  explicit GeneratedPlans(std::shared_ptr<const Workload> inner) : inner_(std::move(inner)) {}

  [[nodiscard]] const faults::Vocabulary& vocabulary() const override {
    return inner_->vocabulary();
  }
  [[nodiscard]] faults::Terrain terrain_of(const faults::Case& chosen) const override {
    return inner_->terrain_of(chosen);
  }
  [[nodiscard]] faults::Run run(const faults::Case& chosen, sim::Recording recording,
                                const faults::Watch& watch) const override {
    return inner_->run(chosen, recording, watch);
  }

  [[nodiscard]] faults::Case choose(sim::Seed seed, const faults::Watch& watch) const override {
    faults::SearchSpace space{inner_->choose(seed, watch), {}, vocabulary().fault_kinds, {}};
    space.base.profile = faults::Profile::plan;
    space.terrain = terrain_of(space.base);
    space.terrain.commit_messages.clear();
    faults::Placement placement;
    const auto rehearse = [&] {
      return run(space.case_of(placement), sim::Recording::full, watch);
    };
    faults::Run latest = rehearse();
    space.fault_free = latest.outcome.history;
    Dice::roll(seed, "plan", [&](Dice& dice) {
      for (std::size_t steps = dice.between(1, 4); steps > 0; --steps) {
        std::vector<faults::Placement> next = next_releases(space, placement, latest);
        if (next.empty() || dice.percent(30))
          next = strikes_somewhere(dice, space, placement, latest);
        if (next.empty()) return;
        placement = dice.pick(next);
        if (steps > 1) latest = rehearse();
      }
    });
    return space.case_of(placement);
  }

 private:
  std::shared_ptr<const Workload> inner_;
};

class WithGeneratedPlans final : public faults::Input {
 public:
  explicit WithGeneratedPlans(std::shared_ptr<const Input> inner) : inner_(std::move(inner)) {}

  [[nodiscard]] std::shared_ptr<const faults::Workload> build() const override {
    return std::make_shared<GeneratedPlans>(inner_->build());
  }
  [[nodiscard]] std::shared_ptr<const Input> smaller(std::size_t position) const override {
    return inner_->smaller(position);
  }
  [[nodiscard]] std::optional<std::string> text() const override { return inner_->text(); }

 private:
  std::shared_ptr<const Input> inner_;
};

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
  std::string text;
  Dice::roll(seed, "scenario", [&](Dice& dice) {
    const NamedTables tables = random_tables(dice);
    const std::vector<std::string> statements = random_statements(dice, tables, dice.percent(20));
    text = with_random_protocol(dice, random_scenario(dice, tables, statements));
  });
  bool has_relations = false;
  Dice::roll(seed, "relations", [&](Dice& dice) {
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
  auto input = query_input(file, rows_of(file), ".", registry);
  const bool is_pinned =
      std::any_of(assignments.begin(), assignments.end(), [](const std::string& each) {
        return each.starts_with("faults") || each == "knobs.swarm.uniform=true";
      });
  return is_pinned || raw(seed) % 3 != 0 ? input : std::make_shared<WithGeneratedPlans>(input);
}

}  // namespace revenant::scenarios
