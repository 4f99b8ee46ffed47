// The models of Hadoop's committers, and of Spark's protocol, answer to the real classes: under
// every placement of one fault, both must make the same calls and get the same verdicts. The same
// searches must find the known races on the real classes.

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "faults/plan/case_file.h"
#include "scenarios/experiments/confirmed_models.h"
#include "scenarios/programs/program_system.h"
#include "scenarios/query/run/query_workload.h"
#include "scenarios/runner/searches.h"
#include "scenarios/spec/scenario_file.h"
#include "tests/conformance/race_signs.h"
#include "tests/programs/spark_rig.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

using Lines = std::vector<std::string>;

/// Spark's protocol names the files itself: "part-00001-job1-c000" is the model's "part-job1-1-0".
std::string in_the_models_words(const std::string& path) {
  std::string text = scenarios::with_engine_ids(path);
  for (const char* unit : {"0", "1"}) {
    for (const char* job : {"job1", "job2"}) {
      for (const char* file : {"0", "1"})
        boost::replace_all(text, fmt::format("part-0000{}-{}-c00{}", unit, job, file),
                           fmt::format("part-{}-{}-{}", job, unit, file));
    }
  }
  return text;
}

/// Each scope's store calls in their order, and then the verdicts.
Lines conduct_in(const faults::Run& run) {
  const sim::History& history = run.outcome.history;
  std::map<std::string, Lines> calls;
  for (const sim::PassedPoint& point : history.points) {
    const std::string& scope = history.scopes.at(raw(point.scope));
    // The janitor is ours, and the model has Spark's protocol only around an overwrite.
    if (point.moment != sim::Moment::request || !point.operation->is(sim::Operation::kStore) ||
        scope.starts_with("janitor") ||
        (!point.paths.empty() && point.paths[0].ends_with("%second/.spark-staging-job2")))
      continue;
    calls[in_the_models_words(scope)].push_back(in_the_models_words(
        fmt::format("{}: {} {}", scope, point.operation->name, fmt::join(point.paths, " "))));
  }
  Lines lines;
  for (const auto& entry : calls)
    lines.insert(lines.end(), entry.second.begin(), entry.second.end());
  for (const properties::Violation& violation : run.outcome.violations)
    lines.push_back(fmt::format("breaks {}, {}", violation.property,
                                violation.is_permanent ? "for good" : "for a while"));
  lines.push_back(fmt::format("{} succeeded", run.outcome.jobs_succeeded));
  return lines;
}

/// The real class, whose runs break "agreement" if the model's run of the same case differs.
class BesideTheModel final : public faults::Workload {
 public:
  BesideTheModel(const faults::Workload& real, const faults::Workload& model)
      : real_(real), model_(model) {}

  [[nodiscard]] const faults::Inventory& inventory() const override { return real_.inventory(); }
  [[nodiscard]] faults::FaultSurface fault_surface_of(const faults::Case& chosen) const override {
    return real_.fault_surface_of(chosen);
  }
  [[nodiscard]] faults::Case choose(sim::Seed seed, const faults::RunHooks& hooks) const override {
    return real_.choose(seed, hooks);
  }
  [[nodiscard]] faults::Case choose_without_faults(sim::Seed seed) const override {
    return real_.choose_without_faults(seed);
  }

  [[nodiscard]] faults::Run run(const faults::Case& chosen, sim::Recording /*recording*/,
                                const faults::RunHooks& hooks) const override {
    faults::Run result = real_.run(chosen, sim::Recording::full, hooks);
    const Lines real = conduct_in(result);
    const Lines model = conduct_in(model_.run(chosen, sim::Recording::full));
    if (const auto [its, models] = std::ranges::mismatch(real, model); its != real.end())
      result.outcome.violations.push_back(
          {"agreement", fmt::format(R"(the class has "{}", and the model "{}")", *its, *models)});
    return result;
  }

 private:
  const faults::Workload& real_;
  const faults::Workload& model_;
};

struct Comparison {
  std::string name;
  std::string committer;
  std::string scenario;
  std::string setting;      ///< For both sides.
  std::uint64_t parts = 1;  ///< Only one in so many first faults is placed.
  Lines races{};            ///< That must be found; no other may be.
};

std::ostream& operator<<(std::ostream& out, const Comparison& comparison) {
  return out << comparison.name;
}

std::vector<Comparison> comparisons() {
  const std::map<std::string_view, Lines> races{
      {"v1", {"race-1", "race-2", "race-3"}}, {"v2", {"race-4"}}, {"manifest", {"race-1"}}};
  std::vector<Comparison> all;
  for (const auto& [committer, scenario, with_overwrites] : scenarios::kConfirmedModels) {
    const std::string name(committer);
    all.push_back(
        {name + "_spark", name, std::string(scenario), "policy=spark", 1, races.at(committer)});
    // A second coordinator more than doubles the placements.
    all.push_back({name + "_mapreduce", name, std::string(scenario), "policy=mapreduce", 12});
    for (const std::string mode : {"static", "dynamic"}) {
      if (with_overwrites)
        all.push_back({fmt::format("{}_{}", committer, mode), std::string(committer),
                       "spark-protocol.json",
                       "settings.spark.sql.sources.partitionOverwriteMode=" + mode});
    }
  }
  return all;
}

class RealClassLongSweeps : public SparkRig, public ::testing::WithParamInterface<Comparison> {};

TEST_P(RealClassLongSweeps, AgreesWithItsModelAndShowsItsRaces) {
  const Comparison& asked = GetParam();
  scenarios::Registry registry = scenarios::Registry::built_in();
  if (!asked.races.empty())
    registry.properties.insert(registry.properties.end(),
                               {property_of("race-1", deletes_the_winners_entry),
                                property_of("race-2", nests_in_the_winners_directory),
                                property_of("race-3", replaces_it_during_the_merge),
                                property_of("race-4", deletes_a_published_file)});
  const std::string path = "programs/" + asked.scenario;
  const scenarios::QueryScenario scenario = library_scenario(path, {asked.setting}, registry);
  scenarios::prepare_program(*scenario.program,
                             scenarios::ScenarioFile(shipped(path), {}).scenario().at("committer"));
  const scenarios::QueryWorkload real(scenario);
  scenarios::QueryScenario modelled =
      library_scenario(path, {asked.setting, "committer=" + asked.committer}, registry);
  modelled.program = scenario.program;  // Then bytes take no time on either side.
  const scenarios::QueryWorkload model(modelled);

  const auto [summary, coverage] =
      scenarios::explore(BesideTheModel(real, model), {}, {.jobs = 2, .shard = {1, asked.parts}});
  std::cout << asked.name << ": " << summary.runs << " runs\n";
  EXPECT_TRUE(coverage.is_complete());
  EXPECT_GT(summary.runs * asked.parts, 3000);
  EXPECT_THAT(troubles_in(summary), ::testing::Each(Not(StartsWith("agreement"))))
      << faults::to_line(faults::plan_to_json(
             summary.findings.at("agreement").evidence.run.value().plan.value()))
      << summary.findings.at("agreement").runs;
  for (const reports::RunError& error : summary.run_errors) ADD_FAILURE() << error.message;
  Lines found;
  for (const auto& [property, finding] : summary.findings) {
    if (!property.starts_with("race-")) continue;
    found.push_back(property);
    std::set<std::uint64_t> digests;
    for (int replay = 0; replay < 20; ++replay) {
      const faults::Run run = real.run(finding.evidence.run.value(), sim::Recording::brief);
      EXPECT_THAT(run.outcome.violations,
                  Contains(::testing::Field(&properties::Violation::property, property)));
      digests.insert(run.outcome.history.digest);
    }
    EXPECT_EQ(digests.size(), 1);
  }
  EXPECT_EQ(found, asked.races);
}

INSTANTIATE_TEST_SUITE_P(Hadoop, RealClassLongSweeps, ::testing::ValuesIn(comparisons()),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace revenant::testing
