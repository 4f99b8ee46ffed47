#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "engine/bugs/every_bug.h"
#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

class Bugs : public ::testing::Test, public Program {};

TEST_F(Bugs, EachHasANameOfItsOwnAPropertyAndARowInTheDocs) {
  const std::string page = content_of(source_path("docs/bugs.md"));
  const properties::Properties& properties = built_in_registry().properties;
  std::set<std::string> names;
  const nlohmann::json listed = run({"bugs", "--json"}).json();
  for (const nlohmann::json& bug : listed["bugs"]) {
    const std::string name = bug["name"];
    const std::string property = bug["property"];
    EXPECT_TRUE(names.insert(name).second) << name;
    EXPECT_TRUE(std::any_of(properties.begin(), properties.end(), [&](const auto& each) {
      return each.name == property;
    })) << name;
    EXPECT_THAT(page, HasSubstr(fmt::format("| `{}` | {} | `{}` |", name,
                                            bug["report"].get<std::string>(), property)));
  }
  EXPECT_GE(names.size(), 40);
}

TEST_F(Bugs, AHabitatNamesOnlyACommitterOrAFeature) {
  for (const sim::Bug* bug : engine::every_bug()) {
    for (const std::string& assignment : bug->spec.habitat)
      EXPECT_THAT(assignment, ::testing::AnyOf(StartsWith("committer="), StartsWith("policy="),
                                               StartsWith("store="), "cache={}",
                                               "settings.exchange_materialization_strategy=ALL"));
  }
}

TEST_F(Bugs, AreOffUnlessAScenarioNamesThem) {
  EXPECT_THAT(simulate(orders()).violations(), IsEmpty());
  EXPECT_THAT(simulate(orders({"committer=snapshot", "bugs=snapshot-spares-nothing"})).violations(),
              Contains(StartsWith("complete")));
  EXPECT_THAT(run({"run", shipped("orders.json"), "--set", "bugs=writes-in-plaice"}).err,
              HasSubstr(R"(did you mean "writes-in-place"?)"));
  EXPECT_THAT(run({"bugs", "--hunt", "writes-in-plaice"}).err,
              HasSubstr(R"(did you mean "writes-in-place"?)"));
}

TEST_F(Bugs, AHuntThatMissesOneFails) {
  const Finished hunt =
      run({"bugs", "--hunt", "no-instance-id", "--runs", "3", "--set", "faults=none", "--json"});
  EXPECT_EQ(hunt.status, 1);
  EXPECT_EQ(hunt.json()["bugs"][0]["found"], false);
  EXPECT_EQ(hunt.json()["bugs"][0]["runs"], 3);
}

class BugSweeps : public Bugs {};

TEST_F(BugSweeps, AHuntIsTheFuzzThatUsersHaveOnAnyNumberOfProcesses) {
  const auto hunted = [&](const char* jobs) {
    return run({"bugs", "--hunt", "no-instance-id", "--seed", "500", "--jobs", jobs, "--json"})
        .json()["bugs"][0];
  };
  const nlohmann::json caught = hunted("1");
  EXPECT_EQ(hunted("2"), caught);
  EXPECT_LE(caught["faults"], 3);
  const nlohmann::json fuzzed = run({"fuzz", "--set", "bugs=no-instance-id", "--seed", "500",
                                     "--runs", caught["runs"].dump(), "--no-shrink", "--json"})
                                    .json();
  EXPECT_EQ(fuzzed["violations"].at(0)["seed"], caught["seed"]);
  EXPECT_EQ(fuzzed["violations"].at(0)["runs"], 1);
}

// A change that blinds the search or a judge fails here.
TEST_F(BugSweeps, EveryOneIsFoundAndNoCaseFailsWithoutItsSwitch) {
  const nlohmann::json hunt =
      run({"bugs", "--hunt", "--no-shrink", "--out", "cases", "--json"}).json();
  std::vector<int> runs;
  for (const nlohmann::json& bug : hunt["bugs"]) {
    EXPECT_EQ(bug["found"], true) << bug["name"];
    runs.push_back(bug["runs"]);
  }
  ASSERT_EQ(runs.size(), engine::every_bug().size());
  std::sort(runs.begin(), runs.end());
  EXPECT_LE(runs[runs.size() / 2], 100);
  const nlohmann::json mended = run({"replay", "cases", "--set", "bugs=[]", "--json"}).json();
  EXPECT_EQ(mended["cases"].size(), runs.size());
  for (const nlohmann::json& each : mended["cases"])
    EXPECT_THAT(each["result"].get<std::string>(), ::testing::AnyOf("passes", "stale")) << each;
}

}  // namespace

}  // namespace revenant::testing
