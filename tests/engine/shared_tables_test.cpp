// Jobs that meet in a table: side by side, one after another, or one replacing another's rows.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "faults/input/bad_input.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

constexpr const char* kInsert =
    R"("INSERT INTO log SELECT user_id, 'new' FROM events WHERE user_id < 3")";

/// `log` has a row in each of the partitions `old` and `new`.
scenarios::QueryScenario with_log(const std::string& sql, Assignments changes) {
  changes.insert(changes.end(),
                 {"sql=" + sql, R"(tables.log={"columns": {"id": "bigint", "day": "text"},
      "rows": [[8, "old"], [9, "new"]], "partitioned_by": ["day"]})"});
  return library_scenario("small.json", changes);
}

std::string twice_at_once() { return fmt::format("[[{0}, {0}]]", kInsert); }

TEST(SideBySide, BothSafeCommittersKeepBothJobsRowsInOneTable) {
  for (const char* committer : {"committer=fenced", "committer=snapshot"}) {
    const QueryRun run = simulate(with_log(twice_at_once(), {committer}));
    EXPECT_THAT(run.violations(), IsEmpty());
    EXPECT_EQ(run.table("log"), "id,day\n1,new\n1,new\n2,new\n2,new\n8,old\n9,new\n");
    EXPECT_THAT(run.attempts(model::AttemptStep::started, 0), ElementsAre("0.0", "0.0"));
    EXPECT_LT(
        run.outcome.simulated_time,
        simulate(with_log(fmt::format("[{0}, {0}]", kInsert), {committer})).outcome.simulated_time);
  }
}

TEST(SideBySide, HadoopsSharedTemporaryDirectoryLosesTheSlowerJobsRows) {
  const QueryRun run = simulate(with_log(twice_at_once(), {"committer=v2", "store=hdfs"}),
                                {{.kind = faults::FaultKind::delay,
                                  .at = before("job 2 / unit 0 / attempt 0 / commit", "hdfs.stat"),
                                  .until = {1s}}});
  EXPECT_THAT(run.endings(), ElementsAre("succeeded", "succeeded"));
  EXPECT_THAT(run.violations(), Contains(StartsWith("complete: in job 2")));
}

TEST(SideBySide, IsRefusedWhereTheAnswerWouldDependOnARace) {
  const auto refusal = [](const std::string& other, const Assignments& changes = {}) {
    return message_of<faults::BadInput>([&] {
      std::ignore = simulate(with_log(fmt::format("[[{}, {}]]", kInsert, other), changes));
    });
  };
  EXPECT_THAT(refusal(R"("SELECT * FROM log")"),
              HasSubstr(R"(one writes "log", and another reads it)"));
  EXPECT_THAT(
      refusal(R"("CREATE TABLE t AS SELECT * FROM events; INSERT INTO t SELECT * FROM events")"),
      HasSubstr(R"(one creates "t")"));
  EXPECT_THAT(refusal(kInsert, {"committer=staging", "committer.conflict=replace"}),
              HasSubstr("both would replace"));
}

TEST(SecondJob, IsJudgedAndLeftOutOfTheCounts) {
  const faults::Fault second{faults::FaultKind::second_job, before(attempt_scope(0, 0), "s3.get")};
  const QueryRun run = simulate(library_scenario("small.json"), {second});
  EXPECT_THAT(run.endings(), ElementsAre("succeeded", "succeeded"));
  EXPECT_EQ(run.outcome.jobs_succeeded, 1);
  EXPECT_TRUE(run.files_written().contains("warehouse/visits%second/_commits/job2"));
  const QueryRun harmed =
      simulate(library_scenario("small.json", {"committer=direct"}),
               {second, {faults::FaultKind::crash, after("job 2 / unit 0 / attempt 0", "s3.put")}});
  EXPECT_THAT(harmed.violations(), Contains(StartsWith("no-zombie: in job 2")));
}

TEST(ConflictModes, AppendKeepsReplaceDeletesAndFailRefuses) {
  const auto under = [](const std::string& committer, const std::string& mode) {
    const QueryRun run =
        simulate(with_log(fmt::format(R"([{0}, {0}, "SELECT * FROM log"])", kInsert),
                          {"committer=" + committer, "committer.conflict=" + mode}));
    if (!run.job_succeeded()) return run.endings().at(0) + '\n' + run.table("log");
    EXPECT_THAT(run.violations(), IsEmpty()) << committer << mode;
    return run.table("result");
  };
  for (const char* committer : {"staging", "partitioned"}) {
    EXPECT_EQ(under(committer, "append"), "id,day\n1,new\n1,new\n2,new\n2,new\n8,old\n9,new\n");
    EXPECT_THAT(under(committer, "fail"),
                HasSubstr("the destination exists\nid,day\n8,old\n9,new\n"));
  }
  EXPECT_EQ(under("staging", "replace"), "id,day\n1,new\n2,new\n");
  EXPECT_EQ(under("partitioned", "replace"), "id,day\n1,new\n2,new\n8,old\n");
}

TEST(FollowingQuery, MissesRowsBehindAStaleListingUnlessARecordNamesTheFiles) {
  const auto after_lag = [](const std::string& committer, const faults::PointName& write) {
    return simulate(
        library_scenario("small.json", {"store=s3-eventual", "committer=" + committer,
                                        R"(sql=["CREATE TABLE t AS SELECT * FROM events",
                                                            "SELECT * FROM t"])"}),
        {{faults::FaultKind::stale_list, write}});
  };
  const auto completion = [](const std::string& scope) {
    return on_arrival(scope, "s3.complete_upload");
  };
  EXPECT_THAT(
      after_lag("staging", completion(coordinator_scope("commit / part-job1-0-0"))).violations(),
      Contains(StartsWith("rows: in job 2, readers miss 3 rows")));
  const QueryRun fenced =
      after_lag("fenced", completion(coordinator_scope("commit / part-job1-0.0-0")));
  EXPECT_THAT(fenced.violations(), IsEmpty());
  EXPECT_TRUE(fenced.hit("record named a file that the listing missed"));
  EXPECT_THAT(after_lag("snapshot", completion(attempt_scope(0, 0))).violations(), IsEmpty());
}

}  // namespace
}  // namespace revenant::testing
