#include <nlohmann/json.hpp>

#include "scenarios/query/generate/generators.h"
#include "scenarios/spec/scenario_file.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

TEST(RandomPlanSweeps, EveryShapeOfPlanHoldsUnderTheSwarmAndSurvivesTolerableFaults) {
  const std::uint64_t count = query_count(sized(60, 150));
  std::uint64_t restarts = 0;
  for (std::uint64_t seed = 0; seed < count && !HasFailure(); ++seed) {
    faults::Json json;
    faults::Dice::roll(sim::Seed{seed}, "scenario", [&](faults::Dice& dice) {
      const auto focus = seed % 6 == 5 ? scenarios::Focus::sections : scenarios::Focus::anything;
      const scenarios::NamedTables tables = scenarios::random_tables(dice, focus);
      const auto statements = scenarios::random_statements(dice, tables, dice.percent(20), focus);
      json = scenarios::random_scenario(dice, tables, statements, focus);
      add_random_protocol(dice, json, focus, true);
      if (dice.percent(25)) scenarios::add_random_relations(dice, json);
    });
    const scenarios::ScenarioFile file("generated", json.dump(), {});
    scenarios::QueryScenario scenario =
        scenarios::read_query({file.scenario(), {}, built_in_registry()});
    for (const faults::Profile profile : {faults::Profile::swarm, faults::Profile::tolerable}) {
      scenario.run_config.profile = profile;
      reports::Summary summary = sweep_of(scenario, 20, 20 * seed + 1);
      EXPECT_THAT(troubles_in(summary), IsEmpty())
          << "plan " << seed << " under " << faults::kProfileNames.at(sim::raw(profile)) << ": "
          << file.relocated_to(".");
      restarts += summary.runs_by_probe["section restarted"];
    }
  }
  // Half the plans are under Spark's or MapReduce's policy, where no section restarts.
  EXPECT_GT(restarts, sized(0, count / 4));
}

}  // namespace
}  // namespace revenant::testing
