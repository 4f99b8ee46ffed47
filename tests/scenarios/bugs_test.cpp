#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include <fmt/format.h>

#include "engine/config/bugs/every_bug.h"
#include "tests/scenarios/program.h"
#include "tests/support/generated_files.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

class Bugs : public ::testing::Test, public Program {};

TEST_F(Bugs, EachHasANameOfItsOwnAPropertyAndASource) {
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
    EXPECT_NE(bug["report"], "") << name;
  }
  EXPECT_GE(names.size(), 40);
}

TEST_F(Bugs, NeedOnlyACommitterOrAFeature) {
  for (const sim::Bug* bug : engine::every_bug()) {
    for (const std::string& assignment : bug->spec.needs)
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

TEST_F(Bugs, AHuntRefusesSettingsThatWouldMakeItMeaningless) {
  const auto objection = [&](const char* bug, const char* assignment) {
    const Finished hunt = run({"bugs", "--hunt", bug, "--no-shrink", "--set", assignment});
    EXPECT_EQ(hunt.status, 2);
    return hunt.err;
  };
  EXPECT_THAT(objection("snapshot-shares-names", "committer=v2"),
              HasSubstr("needs committer=snapshot"));
  EXPECT_THAT(objection("snapshot-shares-names", "check=rows"), HasSubstr("leaves out no-zombie"));
  EXPECT_THAT(objection("rollback-skips-scratch", "committer=lifespan-rename"),
              HasSubstr("breaks clean without rollback-skips-scratch too"));
}

TEST_F(Bugs, ASegmentThatSpansTwoPagesLosesItsDeferredRows) {
  EXPECT_THAT(simulate(library_scenario("segmented.json",
                                        {"bugs=lose-deferred-tail", "knobs.scan.page_rows=3"}))
                  .violations(),
              Contains(StartsWith("rows")));
}

/// A case for each bug, one on each line. `./dev pages` writes them.
constexpr const char* kStoredCases = "tests/scenarios/bug_cases.jsonl";

class BugSweeps : public Bugs {
 protected:
  /// Expects that the folder "cases" has a failing case for each bug, and none that fails without
  /// it.
  void expect_a_case_for_each_bug() const {
    const auto replayed = [&](const std::vector<std::string>& options) {
      std::vector<std::string> words{"replay", "cases", "--json"};
      words.insert(words.end(), options.begin(), options.end());
      return run(words).json().at("cases");
    };
    std::set<std::string> failing;
    for (const nlohmann::json& each : replayed({})) {
      const nlohmann::json file = nlohmann::json::parse(content_of(folder.path(each["case"])));
      EXPECT_EQ(each["result"], "fails") << each;
      failing.insert(file["scenario"]["bugs"].get<std::string>() + " breaks " +
                     each["message"].get<std::string>().substr(
                         0, each["message"].get<std::string>().find(':')));
    }
    const sim::Catalog<sim::Bug> bugs = engine::every_bug();
    for (const sim::Bug* bug : bugs)
      EXPECT_THAT(failing, Contains(fmt::format("{} breaks {}", bug->name, bug->spec.property)));
    std::map<std::string, std::size_t> mended;
    for (const nlohmann::json& each : replayed({"--set", "bugs=[]"})) ++mended[each["result"]];
    EXPECT_EQ(mended["passes"] + mended["stale"], bugs.size());
    EXPECT_LE(mended["stale"], bugs.size() / 5);
  }
};

// A change that blinds a judge fails here.
TEST_F(BugSweeps, EachHasAStoredCaseThatFailsOnlyWithItsSwitch) {
  std::filesystem::create_directory(folder.path("cases"));
  std::istringstream lines(content_of(source_path(kStoredCases)));
  int number = 0;
  for (std::string line; std::getline(lines, line);)
    folder.write(fmt::format("cases/{}.json", ++number), line);
  expect_a_case_for_each_bug();
}

// And one that blinds the search fails here.
TEST_F(BugSweeps, ASampleOfTheHuntFindsItsBugs) {
  const Finished hunt =
      run({"bugs", "--hunt", "--runs=9000", "--no-shrink", "attempt-numbers-reused",
           "close-means-finish", "evicts-while-in-use", "fenced-others-publish",
           "fenced-overwrites-record", "ignores-lifespan-cap", "keyed-by-length", "no-instance-id",
           "no-rewind-in-discovery", "own-write-is-a-rival", "record-written-in-place",
           "rollback-skips-scratch"});
  EXPECT_EQ(hunt.status, 0) << hunt.out;
  EXPECT_THAT(hunt.out, HasSubstr("12 of 12 bugs found"));
}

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

class BugLongSweeps : public BugSweeps {};

TEST_F(BugLongSweeps, TheHuntFindsEveryOneAndNoCaseFailsWithoutItsSwitch) {
  // Cases of `live` are left unshrunk, since one run of a livelock can take a second.
  std::vector<std::string> shrunk{"bugs", "--hunt", "--out", "cases", "--json"};
  std::vector<std::string> unshrunk = shrunk;
  unshrunk.emplace_back("--no-shrink");
  const sim::Catalog<sim::Bug> bugs = engine::every_bug();
  for (const sim::Bug* bug : bugs)
    (bug->spec.property == "live" ? unshrunk : shrunk).emplace_back(bug->name);
  std::vector<int> runs;
  std::string stored;
  for (const auto* words : {&shrunk, &unshrunk}) {
    const Finished hunt = run(*words);
    EXPECT_EQ(hunt.status, 0) << hunt.out;
    const nlohmann::json caught = hunt.json();
    for (const nlohmann::json& bug : caught["bugs"]) {
      EXPECT_TRUE(words == &unshrunk || bug["faults"] <= 3) << bug;
      runs.push_back(bug["runs"]);
      if (bug["found"] == true)
        stored += lasting_part_of(content_of(folder.path(bug["case"]))).dump() + '\n';
    }
  }
  ASSERT_EQ(runs.size(), bugs.size());
  std::sort(runs.begin(), runs.end());
  EXPECT_LE(runs[runs.size() / 2], 400);
  expect_a_case_for_each_bug();
  if (rewrites_pages()) std::ofstream(source_path(kStoredCases)) << stored;
}

}  // namespace

}  // namespace revenant::testing
