// What a newcomer meets first: the starters, and a summary that leads with the answer.

#include "tests/scenarios/command_test.h"

namespace revenant::testing {
namespace {

using nlohmann::json;
using ::testing::ContainsRegex;

class FirstUse : public CommandTest {};

TEST_F(FirstUse, TheVersionHasANumberAndTheCommit) {
  EXPECT_THAT(run({"--version"}).out, ContainsRegex(R"(^revenant [0-9]+\.[0-9]+\.[0-9]+ \(.+\))"));
}

TEST_F(FirstUse, TheStarterOfACsvFileRunsWhateverItsNamesAre) {
  folder.write("Q1 sales.v2.csv",
               "id;\"the \"\"city\"\"; --\"\n1;Z\xfcrich\n2;Bern\n3;Z\xfcrich\n");
  const Finished undecoded = run({"init", "Q1 sales.v2.csv"});
  EXPECT_EQ(undecoded.status, 2);
  EXPECT_THAT(undecoded.err, AllOf(HasSubstr("line 2"), HasSubstr("--set KEY=VALUE")));
  ASSERT_EQ(run({"init", "Q1 sales.v2.csv", "--set", "encoding=latin1"}).status, 0);
  EXPECT_EQ(run({"run", "q1_sales_v2.json", "--dump=out"}).status, 0);
  EXPECT_EQ(file("out/q1_sales_v2_counts.csv"), "\"the \"\"city\"\"; --\",n\nBern,1\nZürich,2\n");
  EXPECT_THAT(run({"explain", "q1_sales_v2.json"}).out,
              StartsWith("table q1_sales_v2: 3 rows\n  bigint     id\n  text       the"));
  EXPECT_EQ(run({"explain", "q1_sales_v2.json", "--json"}).json()["tables"][0]["columns"][0],
            (json{{"name", "id"}, {"type", "bigint"}}));
}

TEST_F(FirstUse, ACsvFileWithANoteGetsItsStoryAndItsNote) {
  folder.write("fares.csv", "city,fare\nOslo,310\nLima,N/A\nOslo,80\nTotal,390\n");
  EXPECT_THAT(run({"init", "fares.csv"}).out, HasSubstr("line 5 is a total"));
  const Finished found = run({"run", "fares.json", "--set=committer=v2", "--set=store=hdfs"});
  EXPECT_EQ(found.status, 1) << found.err;
  EXPECT_THAT(found.out, AllOf(HasSubstr("FAULT"), HasSubstr("line 5 is a total")));
}

TEST_F(FirstUse, AStarterReplacesNoFile) {
  folder.write("table.json", "mine");
  const Finished refused = run({"init", "table"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("table.json is there already"));
  EXPECT_EQ(file("table.json"), "mine");
  EXPECT_FALSE(std::filesystem::exists(folder.path("driver.py")));
  for (int time = 0; time < 2; ++time) EXPECT_EQ(run({"init", "examples"}).status, 0);
  EXPECT_EQ(file("examples/studies/cache.json"), content_of(shipped("studies/cache.json")));
  EXPECT_THAT(run({"init", "tabel"}).err, HasSubstr("one of: table, spark"));
}

TEST_F(FirstUse, APassSaysWhatWasTestedAndLeavesTheCountsToVerbose) {
  const std::string brief = on_scenario("run", {"--set=store=hdfs"}).out;
  EXPECT_THAT(brief,
              StartsWith("✓ no violation\n  tested     the committer fenced (policy presto) on "
                         "hdfs, in s.json, with --set store=hdfs\n"));
  EXPECT_LT(std::ranges::count(brief, '\n'), 12);
  EXPECT_THAT(brief, Not(HasSubstr("probes")));
  EXPECT_THAT(on_scenario("run", {"--verbose"}).out, ContainsRegex("lifespan retried [0-9]"));
}

TEST_F(FirstUse, EachCauseGetsOneStoryWithThePropertiesThatItBreaks) {
  const std::string out =
      run({"run", shipped("orders.json"), "--set=committer=lifespan-rename", "--seeds=30"}).out;
  EXPECT_THAT(out, ContainsRegex("^✗ [0-9] properties broke, from 3 causes"));
  EXPECT_THAT(out, ContainsRegex("✗ no-zombie[^✗]*the same cause breaks complete"));
  EXPECT_THAT(out, ContainsRegex("✗ abortable[^✗]*the same cause breaks settles"));
  EXPECT_THAT(out, Not(HasSubstr("✗ complete")));
  EXPECT_THAT(out,
              ContainsRegex("begins an upload[^✗]*FAULT crashes[^✗]*✗[^\n]*the janitor's last"));
}

TEST_F(FirstUse, AListOfColumnsOutlivesSortedKeysAndIsWhatACaseHas) {
  scenario(R"({"committer": "direct", "check": "abortable", "tables": {"visits": {
      "columns": [{"name": "page", "type": "text"}, {"name": "id", "type": "text"}],
      "rows": [["home", "1"]]}}})");
  const json found = on_scenario("run", {"--no-shrink", "--json", "--dump=out"}).json();
  EXPECT_EQ(file("out/copy.csv"), "page,id\nhome,1\n");
  EXPECT_EQ(
      json::parse(file(found["violations"][0]["case"]))["scenario"]["tables"]["visits"]["columns"],
      json::parse(file("s.json"))["tables"]["visits"]["columns"]);
  scenario(R"({"tables": {"visits": {"columns": null, "rows": null, "generate": {"rows": 1,
      "columns": [{"name": "z", "values": ["a"]}, {"name": "id", "min": 7, "max": 7}]}}}})");
  ASSERT_EQ(on_scenario("run", {"--dump=generated"}).status, 0);
  EXPECT_EQ(file("generated/copy.csv"), "z,id\na,7\n");
  scenario(R"({"tables": {"visits": {"columns": [{"name": "id", "type": "text"},
                                                  {"name": "id", "type": "text"}]}}})");
  EXPECT_THAT(on_scenario("run").err, HasSubstr(R"(the column "id" is there twice)"));
}

}  // namespace
}  // namespace revenant::testing
