#include <nlohmann/json.hpp>

#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

TEST(Explain, GivesEachMarkWithItsReason) {
  const Finished text = Program().run({"explain", shipped("segmented.json")});
  EXPECT_EQ(text.status, 0);
  EXPECT_THAT(
      text.out,
      AllOf(HasSubstr("section 0, after 1\n    stage 0: 4 lifespans in 4 tasks, units 0 to 3\n"),
            HasSubstr("      dynamic: every task gets the whole broadcast side\n"),
            HasSubstr(
                "not grouped: \"shifts\" is not bucketed, and hive.virtual_bucket_count is 0\n"),
            HasSubstr("· the input's order covers 1 of its 2 keys\n")));
}

TEST(Explain, WritesJson) {
  const auto json = Program()
                        .run({"explain", shipped("segmented.json"), "--json", "--set",
                              "settings.recoverable_grouped_execution=false"})
                        .json();
  EXPECT_EQ(json["format"], 1);
  const auto& stages = json["jobs"][0]["sections"][0]["stages"];
  ASSERT_EQ(stages.size(), 2);
  EXPECT_EQ(stages[0]["dynamic"], true);
  EXPECT_EQ(stages[0]["recoverable"], false);
  EXPECT_EQ(stages[0]["why"]["recoverable"], "recovery is off");
  EXPECT_EQ(stages[0]["plan"]["inputs"][0]["operator"], "segmented aggregation");
  EXPECT_EQ(stages[1]["plan"]["operator"], "broadcast");
}

TEST(Explain, KeepsNamesTextInAGraph) {
  const std::string sql =
      "sql=CREATE TABLE \"a\"\"]; \\N &lt;\n\" AS SELECT sensor FROM samples JOIN shifts USING "
      "(hour)";
  const Finished graph =
      Program().run({"explain", shipped("segmented.json"), "--graphviz", "--set", sql});
  EXPECT_THAT(graph.out, AllOf(StartsWith("digraph plan {"),
                               HasSubstr("stage_1_1 -> stage_1_0 [label=\"temporary table\""),
                               HasSubstr(R"(label="job 1: creates a\"]; \\N &amp;lt;\\n";)")));
}

TEST(Summary, CountsWhyJobsFailed) {
  const auto json =
      Program().run({"run", shipped("memory.json"), "--seeds", "20", "--json"}).json();
  EXPECT_GT(json["failures"]["the query exceeded the memory limit of N bytes on a worker"], 10);
}

TEST(Dump, WritesEveryOutputTable) {
  const Program program;
  const std::string sql =
      "sql=CREATE TABLE two AS SELECT id FROM orders WHERE id < 3; INSERT INTO two SELECT id + 2 "
      "FROM two; SELECT sum(id) FROM two";
  const Finished run =
      program.run({"run", shipped("orders.json"), "--seeds", "5", "--dump", "out", "--set", sql});
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_EQ(content_of(program.folder.path("out/two.csv")), "id\n1\n2\n3\n4\n");
  EXPECT_EQ(content_of(program.folder.path("out/result.csv")), "sum\n10\n");
}

}  // namespace
}  // namespace revenant::testing
