#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

const char* const kCreateAndInsert =
    "sql=CREATE TABLE t WITH (partitioned_by = ARRAY['status'], bucketed_by = ARRAY['id'], "
    "bucket_count = 2, sorted_by = ARRAY['cents']) "
    "AS SELECT id, status, cents FROM orders; INSERT INTO t SELECT * FROM t; SELECT count(*) FROM "
    "t";

TEST(Statements, EachCommitterCreatesAndAppendsToAnyLayoutOnBothStores) {
  for (const Assignments& committer : std::vector<Assignments>{
           {},
           {"committer=lifespan-rename"},
           {"committer=lifespan-rename", "committer.write_mode=direct-to-target"}}) {
    for (const char* store : {"store=s3", "store=hdfs"}) {
      Assignments assignments = committer;
      assignments.insert(assignments.end(), {store, kCreateAndInsert});
      const QueryRun run = simulate(orders(assignments));
      EXPECT_THAT(run.violations(), IsEmpty());
      EXPECT_EQ(run.table("result"), "count\n1200\n");
      EXPECT_THAT(run.files_written(),
                  Contains(::testing::Key(AllOf(StartsWith("warehouse/t/status=open/part-"),
                                                ::testing::EndsWith("-bucket-1")))));
    }
  }
}

TEST(Statements, AnAbortedInsertLeavesTheTableAsItWasAndEndsTheRun) {
  for (const char* committer : {"committer=fenced", "committer=lifespan-rename"}) {
    const QueryRun run =
        simulate(orders({committer, kCreateAndInsert}),
                 {{faults::FaultKind::cancel, after("job 2 / unit 0 / attempt 0", "s3.get")}});
    EXPECT_THAT(run.endings(), ElementsAre("succeeded", StartsWith("aborted")));
    EXPECT_THAT(run.violations(), IsEmpty());
    const std::string table = run.table("t");
    EXPECT_EQ(std::count(table.begin(), table.end(), '\n'), 601);
  }
}

TEST(Statements, ThePathsOfAnEarlierOutputAreJudgedAsTheRunNamedThem) {
  const QueryRun run = simulate(
      orders(
          {R"(sql=CREATE TABLE t AS SELECT id FROM orders; SELECT DISTINCT "$path" FROM t WHERE "$path" LIKE '%-3._-0')"}),
      {{.kind = faults::FaultKind::restart,
        .at = after(attempt_scope(3, 0), "s3.get"),
        .until = {1s}}});
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_EQ(run.table("result"), "$path\nwarehouse/t/part-job1-3.1-0\n");
}

TEST(Statements, AnExpectedErrorMayComeInAnyOfThem) {
  const QueryRun run =
      simulate(orders({"sql=CREATE TABLE a AS SELECT id FROM orders; CREATE TABLE b AS SELECT 1 / "
                       "(id - 7) AS n FROM a; SELECT * FROM b",
                       "expect.error=division"}));
  EXPECT_THAT(run.endings(), ElementsAre("succeeded", "aborted: division by zero"));
  EXPECT_THAT(run.violations(), IsEmpty());
}

}  // namespace
}  // namespace revenant::testing
