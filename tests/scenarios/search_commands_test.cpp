#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "scenarios/query/generate/fuzz_input.h"
#include "scenarios/query/generate/generators.h"
#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

class SearchCommands : public ::testing::Test, public Program {};
class SearchCommandSweeps : public SearchCommands {};

TEST_F(SearchCommands, AShrunkCaseHoldsItsRowsAndReplaysInAnyFolder) {
  folder.write("events.csv", "user_id,page\n1,home\n2,\"a, b\"\n3,\n4,home\n");
  const Finished swept =
      run({"run", shipped("zombie.json"), "--seed", "1", "--set", "expect={}", "--set",
           R"(tables.events={"csv": ")" + folder.path("events.csv") +
               R"(", "bucketed_by": ["user_id"], "buckets": 2})"});
  EXPECT_EQ(swept.status, 1);
  EXPECT_THAT(swept.out,
              AllOf(HasSubstr("FAULT pauses"), HasSubstr("run without that fault, it passes")));
  Program elsewhere;
  elsewhere.folder.write("case.json", content_of(folder.path("revenant-out/no-zombie-1.json")));
  std::filesystem::remove(folder.path("events.csv"));
  const Finished replayed = elsewhere.run({"replay", "case.json"});
  EXPECT_EQ(replayed.status, 1) << replayed.err;
  EXPECT_THAT(replayed.out, HasSubstr("the digest is the one in the case"));
}

TEST_F(SearchCommands, ARaceGetsAPauseThatMakesItCertainAndIsStillSaidToNeedNoFault) {
  const Finished swept =
      run({"run", shipped("small.json"), "--seeds=1000", "--set=committer=lifespan-rename",
           "--set=check=no-zombie", R"(--set=faults={"kinds": []})"});
  EXPECT_THAT(swept.out, AllOf(HasSubstr("as a race that needs no fault"),
                               HasSubstr("FAULT pauses"), Not(HasSubstr("it passes"))));
  const std::size_t start = swept.out.find("revenant-out/");
  const std::string path = swept.out.substr(start, swept.out.find('\n', start) - start);
  const auto stored = nlohmann::json::parse(content_of(folder.path(path)));
  EXPECT_EQ(stored["shrunk"]["fails_without_faults"], true);
  EXPECT_EQ(stored["shrunk"]["other_timings"], 8);
  EXPECT_EQ(run({"replay", path}).status, 1);
}

TEST_F(SearchCommands, APauseThatFailsInAWayOfItsOwnDoesNotStandForARace) {
  const std::string side_by_side =
      R"(--set=sql=[["INSERT INTO daily SELECT id, 'mon' FROM feed WHERE day = 'mon'",)"
      R"( "INSERT INTO daily SELECT id, 'tue' FROM feed WHERE day = 'tue'"]])";
  const Finished swept = run(
      {"run", shipped("overwrite.json"), "--seeds=300", "--set=faults=none", "--set=settings={}",
       R"(--set=committer={"name": "partitioned", "conflict": "replace"})", side_by_side});
  EXPECT_THAT(
      swept.out,
      HasSubstr(
          "✗ settles: the job was reported in doubt: could not commit the job: no such upload"));
}

TEST_F(SearchCommandSweeps, AJobThatGoesInCirclesBreaksLiveAndGetsASmallPage) {
  folder.write("circles.json", R"({
    "tables": {"t": {"columns": {"k": "bigint"}, "rows": [[4]]}}, "sql": "SELECT k FROM t",
    "policy": "mapreduce", "bugs": "refuses-second-ask", "cluster": {"workers": 1},
    "faults": {"calm": "10h", "plan": [{"fault": "drop", "at": {
      "scope": "job 1 / unit 0 / attempt 0 / commit", "operation": "commit.ask", "moment": "reply"}}]}})");
  const Finished swept = run({"run", "circles.json", "--seed=1", "--no-shrink"});
  EXPECT_THAT(swept.out, HasSubstr("live: the job had not ended when it began attempt 0.16384"));
  EXPECT_LT(std::filesystem::file_size(folder.path("revenant-out/live-1.html")), 4'000'000);
}

TEST_F(SearchCommands, ExploreSaysOnHowManySchedulesItSearched) {
  EXPECT_THAT(run({"explore", shipped("small.json"), "--schedules=3", "--seed=4", "--max-runs=9",
                   "--verbose"})
                  .out,
              HasSubstr("3 schedules: seeds 4 to 6"));
}

TEST_F(SearchCommands, ShrinkingSaysWhenItsBudgetIsHit) {
  EXPECT_THAT(run({"run", shipped("zombie.json"), "--seed", "1", "--shrink-runs", "4"}).out,
              HasSubstr("shrinking was cut short after 4 runs"));
}

TEST_F(SearchCommands, ASearchCutShortIsNeverCalledCompleteAndDoesNotDependOnJobs) {
  const std::vector<std::string> words{"explore", shipped("small.json"), "--faults",
                                       "2",       "--max-runs",          "120"};
  EXPECT_THAT(run(words).out,
              AllOf(HasSubstr("cut short by its budget"), Not(HasSubstr("complete\n"))));
  const auto with_jobs = [&](const char* jobs) {
    std::vector<std::string> all = words;
    all.insert(all.end(), {"--jobs", jobs, "--json"});
    return run(all).json();
  };
  const nlohmann::json alone = with_jobs("1");
  EXPECT_EQ(alone["complete"], false);
  EXPECT_LE(alone["runs"], 120);
  EXPECT_EQ(alone, with_jobs("3"));
}

TEST_F(SearchCommandSweeps, AFuzzedFailureBecomesACaseAndReplaysFromItsSeed) {
  const std::vector<std::string> flawed{
      "fuzz",       "--set", "committer=lifespan-rename", "--set", "check=no-zombie", "--set",
      "store=hdfs", "--json"};
  const auto fuzzed = [&](std::vector<std::string> more) {
    more.insert(more.begin(), flawed.begin(), flawed.end());
    return run(more);
  };
  const Finished finished = fuzzed({"--runs", "1800"});
  ASSERT_EQ(finished.status, 1) << finished.out;
  const nlohmann::json violation = finished.json()["violations"].at(0);
  EXPECT_LE(violation["faults"], 2);
  EXPECT_EQ(run({"replay", violation["case"]}).status, 1);
  const std::string seed = violation["seed"].dump();
  EXPECT_THAT(violation["replay"].get<std::string>(),
              ::testing::EndsWith("--seed 1 --runs " + seed));
  EXPECT_EQ(fuzzed({"--runs", seed}).json()["violations"].at(0)["case"], violation["case"]);
}

TEST_F(SearchCommandSweeps, FuzzingClearsTheDefaultCommitter) {
  const Finished finished = run({"fuzz", "--runs", "400", "--json"});
  EXPECT_EQ(finished.status, 0) << finished.out;
  EXPECT_GT(finished.json()["jobs"]["succeeded"], 200);
}

TEST_F(SearchCommands, FuzzRefusesABadPinBeforeItRuns) {
  const Finished finished = run({"fuzz", "--set", "committer=fencd"});
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("did you mean \"fenced\""));
  EXPECT_EQ(run({"fuzz", "--set", "sql=SELECT * FROM nowhere"}).status, 2);
}

TEST(FuzzedScenarios, AllFitACommitterThatReplaces) {
  const scenarios::FuzzedScenarios fuzzed(
      {R"(committer={"name": "staging", "conflict": "replace"})"}, built_in_registry());
  for (std::uint64_t seed = 1; seed <= 100; ++seed)
    EXPECT_NO_THROW(std::ignore = fuzzed.supply().build(fuzzed.generate(sim::Seed{seed}))) << seed;
}

TEST(FuzzedScenarios, FromACorpusNameNoProgramAndNoFile) {
  const scenarios::FuzzedScenarios fuzzed({}, built_in_registry());
  for (const char* text : {R"({"committer": {"\u0063ommand": ["true"]}})",
                           R"({"committer": "fenced", "tables": {"t": {"csv": "t.csv"}}})"})
    EXPECT_THROW(std::ignore = fuzzed.file_of(text), faults::BadInput) << text;
}

// The first statement that each of these seeds draws reads over 100 tables and subqueries.
TEST(FuzzedScenarios, KeepToTheLimitsOfAStatement) {
  for (const std::uint64_t seed : {5'351'715U, 5'386'080U, 5'558'531U, 5'562'478U}) {
    faults::Dice::roll(sim::Seed{seed}, "scenario", [](faults::Dice& dice) {
      const scenarios::NamedTables tables = scenarios::random_tables(dice);
      const auto statements = scenarios::random_statements(dice, tables, dice.percent(20));
      EXPECT_NO_THROW(std::ignore = read_scenario_text(
                          scenarios::random_scenario(dice, tables, statements).dump()));
    });
  }
}

TEST(FuzzedScenarios, CoverOddNamesEmptyTablesAndManyShapes) {
  std::set<std::string> schemas;
  std::string directories;
  std::size_t empty = 0;
  const scenarios::FuzzedScenarios fuzzed({}, built_in_registry());
  for (std::uint64_t seed = 1; seed <= 1200; ++seed) {
    const auto file = fuzzed.file_of(fuzzed.generate(sim::Seed{seed}));
    for (const faults::JsonValue& entry : file.scenario().at("tables").members()) {
      const scenarios::LoadedTable table = scenarios::read_table(entry, {});
      schemas.insert(entry.at("columns").json().dump());
      empty += table.content.data.rows == 0 ? 1 : 0;
      for (const auto& place : model::rows_by_place(table.info, table.content.data))
        directories += table.info.directory + '/' + place.first.partition + '\n';
    }
  }
  EXPECT_GT(schemas.size(), 400);
  EXPECT_GT(empty, 5);
  for (const char* part : {"off", "straße", "größe %3D 5%25=", "=a b"})
    EXPECT_THAT(directories, HasSubstr(part));
}

}  // namespace
}  // namespace revenant::testing
