// INSERT OVERWRITE: what it replaces, who can do it, and what the judges make of it.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "faults/input/bad_input.h"
#include "scenarios/query/run/query_workload.h"
#include "scenarios/runner/searches.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

using faults::FaultKind;

constexpr const char* kStatic = "settings.spark.sql.sources.partitionOverwriteMode=static";
constexpr const char* kOldRows = "id,day\n100,mon\n101,tue\n102,sun\n";
constexpr const char* kTwoDaysReplaced = "id,day\n1,mon\n2,tue\n102,sun\n";

/// `feed` has rows for mon and tue, and `daily` for those and sun. The mode is dynamic.
scenarios::QueryScenario nightly(const Assignments& changes = {}) {
  return library_scenario("overwrite.json", changes);
}

std::string table_after(const Assignments& changes) {
  const QueryRun run = simulate(nightly(changes));
  EXPECT_THAT(run.violations(), IsEmpty()) << fmt::format("{}", fmt::join(changes, " "));
  return run.table("daily");
}

std::string refusal_of(const Assignments& changes) {
  return message_of<faults::BadInput>(
      [&] { const scenarios::QueryWorkload workload(nightly(changes)); });
}

TEST(Overwrite, StaticReplacesAllThatMatchesAndDynamicWhatGetsARow) {
  const std::string nothing = "sql=INSERT OVERWRITE daily SELECT * FROM feed WHERE id < 0";
  const std::string empty_monday =
      "sql=INSERT OVERWRITE TABLE daily PARTITION (day = 'mon') SELECT id FROM feed WHERE id < 0";
  for (const char* name : {"fenced", "snapshot", "v1", "v2", "manifest"}) {
    for (const char* store : {"store=s3", "store=s3-eventual", "store=hdfs", "store=posix"}) {
      const std::string committer = std::string("committer=") + name;
      EXPECT_EQ(table_after({committer, store}), kTwoDaysReplaced);
      EXPECT_EQ(table_after({committer, store, kStatic}), "id,day\n1,mon\n2,tue\n");
      EXPECT_EQ(table_after({committer, store, nothing}), kOldRows);
      EXPECT_EQ(table_after({committer, store, nothing, kStatic}), "id,day\n");
      EXPECT_EQ(table_after({committer, store, empty_monday}), "id,day\n101,tue\n102,sun\n");
    }
  }
  for (const std::string name : {"staging", "partitioned", "magic", "emr", "direct", "stocator"})
    EXPECT_EQ(table_after({"committer=" + name, kStatic}), "id,day\n1,mon\n2,tue\n");
}

TEST(Overwrite, PrestosSettingActsOnPartitionsOnly) {
  const auto with = [](const std::string& behavior, Assignments more) {
    more.insert(more.end(),
                {"sql=INSERT INTO daily SELECT * FROM feed", "committer=presto",
                 R"(settings={"insert_existing_partitions_behavior": ")" + behavior + "\"}"});
    return more;
  };
  for (const char* store : {"store=s3", "store=hdfs", "store=posix"})
    EXPECT_EQ(table_after(with("OVERWRITE", {store})), kTwoDaysReplaced);
  EXPECT_EQ(table_after(with("OVERWRITE", {"tables.daily.partitioned_by=[]"})),
            "id,day\n1,mon\n2,tue\n100,mon\n101,tue\n102,sun\n");
  EXPECT_THAT(refusal_of(with("ERROR", {})),
              HasSubstr("Cannot insert into an existing partition of Hive table: day=mon"));
  EXPECT_EQ(table_after(with("ERROR", {R"(tables.daily.rows=[[102, "sun"]])"})), kTwoDaysReplaced);
}

TEST(Overwrite, ATableFromItselfIsRefusedOnlyWhereItWouldBeDeletedFirst) {
  const std::string sql =
      "sql=INSERT OVERWRITE daily SELECT id + 1, day FROM daily WHERE day <> 'sun'";
  EXPECT_EQ(table_after({sql, kStatic}), "id,day\n101,mon\n102,tue\n");
  EXPECT_EQ(table_after({sql, "committer=v1"}), "id,day\n101,mon\n102,sun\n102,tue\n");
  EXPECT_THAT(refusal_of({sql, "committer=v1", kStatic}), HasSubstr("also being read from"));
}

TEST(Overwrite, ACommitterThatCannotRefusesWithTheReason) {
  EXPECT_THAT(refusal_of({"committer=magic"}),
              HasSubstr("does not support dynamicPartitionOverwrite"));
  EXPECT_THAT(refusal_of({"committer=presto", kStatic}),
              HasSubstr("insert_existing_partitions_behavior"));
  EXPECT_THAT(refusal_of({"committer=lifespan-rename"}),
              HasSubstr(R"(cannot overwrite "daily": it only adds files)"));
  EXPECT_THAT(refusal_of({"committer=v1", "policy=mapreduce"}), HasSubstr("policy mapreduce"));
}

TEST(Overwrite, JobsRunSideBySideOnlyOnPartitionsOfTheirOwn) {
  const auto beside_monday = [](const std::string& other) {
    return R"(sql=[["INSERT OVERWRITE daily SELECT * FROM feed WHERE id = 1", ")" + other + "\"]]";
  };
  EXPECT_EQ(
      table_after({beside_monday(
          "INSERT OVERWRITE daily PARTITION (day = 'tue') SELECT id FROM feed WHERE id = 2")}),
      kTwoDaysReplaced);
  EXPECT_THAT(
      refusal_of({beside_monday("INSERT INTO daily SELECT * FROM feed")}),
      HasSubstr(R"(one would replace what is in "daily/day=mon", and the other adds to it)"));
  EXPECT_THAT(refusal_of({beside_monday("INSERT OVERWRITE daily SELECT * FROM feed WHERE id = 2"),
                          kStatic}),
              HasSubstr("both would replace"));
}

TEST(Overwrite, OneErrorOnSparksRenameLosesTheOldAndTheNewPartition) {
  const QueryRun run =
      simulate(nightly({"committer=v1", "store=hdfs", "knobs.store.tries=1"}),
               {{FaultKind::error_before, before(coordinator_scope("commit"), "hdfs.rename", 3)}});
  EXPECT_EQ(run.table("daily"), "id,day\n101,tue\n102,sun\n");
  EXPECT_THAT(run.endings(), ElementsAre(AllOf(StartsWith("in doubt"), HasSubstr("server error"))));
  EXPECT_THAT(run.violations(), Contains(AllOf(StartsWith("durable: the job did not succeed"),
                                               HasSubstr("no new rows are in their place"))));
}

TEST(Overwrite, PrestoRollsBackOnAFilesystemAndCannotOnS3) {
  const auto failing_at_the_metastore = [](const std::string& store, const std::string& operation) {
    return simulate(nightly({"committer=presto", "store=" + store, "knobs.store.tries=1"}),
                    {{FaultKind::error_before, before(coordinator_scope("commit"), operation)}});
  };
  const QueryRun on_hdfs = failing_at_the_metastore("hdfs", "hdfs.create");
  EXPECT_THAT(on_hdfs.endings(), ElementsAre(StartsWith("aborted")));
  EXPECT_THAT(on_hdfs.violations(), IsEmpty());
  EXPECT_EQ(on_hdfs.table("daily"), kOldRows);
  const QueryRun on_s3 = failing_at_the_metastore("s3", "s3.put");
  EXPECT_THAT(
      on_s3.violations(),
      ElementsAre(StartsWith("durable: the job was aborted, and readers have lost 2 rows")));
  EXPECT_EQ(on_s3.table("daily"), "id,day\n102,sun\n");
}

TEST(Overwrite, AJobInDoubtThatHasDoneAllItsWorkHasLostNothing) {
  const QueryRun run =
      simulate(nightly({"committer=v1", "store=hdfs"}),
               {{FaultKind::crash, after(coordinator_scope("commit"), "hdfs.rename", 4)}});
  EXPECT_THAT(run.violations(), ElementsAre(StartsWith("settles")));
}

TEST(Overwrite, ALateDeleteIsJudgedLikeALateWrite) {
  const QueryRun run = simulate(nightly({"bugs=failed-delete-ignored", "knobs.store.tries=1"}),
                                {{.kind = FaultKind::late_landing,
                                  .at = before(coordinator_scope("commit"), "s3.delete_batch"),
                                  .until = {5min}}});
  EXPECT_THAT(run.endings(), ElementsAre("succeeded"));
  EXPECT_THAT(run.violations(), Contains(AllOf(StartsWith("continuity"),
                                               HasSubstr("removed after the job had succeeded"))));
}

TEST(Overwrite, ConflictReplaceIsJudgedAlike) {
  const std::string replace = R"(committer={"name": "partitioned", "conflict": "replace"})";
  EXPECT_THAT(simulate(nightly({replace, "tables.daily.partitioned_by=[]",
                                "sql=INSERT INTO daily SELECT * FROM feed WHERE id < 0"}))
                  .violations(),
              ElementsAre(StartsWith("rows: readers still see 3 rows")));
  EXPECT_THAT(
      simulate(nightly({replace, "committer.name=staging",
                        "sql=INSERT OVERWRITE daily PARTITION (day = 'mon') SELECT id FROM feed"}))
          .violations(),
      ElementsAre(StartsWith("durable: daily/day=sun/part-0-bucket-0 was there before")));
}

TEST(Overwrite, OnlySnapshotSwapsAtomically) {
  const std::string one_file = "sql=INSERT OVERWRITE daily SELECT * FROM feed WHERE id = 1";
  EXPECT_THAT(simulate(nightly({one_file, "check=atomic", "committer=snapshot"})).violations(),
              IsEmpty());
  EXPECT_THAT(simulate(nightly({one_file, "check=atomic"})).violations(),
              ElementsAre(StartsWith("atomic: daily/day=mon/part-0-bucket-0 was removed")));
}

TEST(Overwrite, AZombieOfAnEarlierJobKnowsThatItsFilesWereReplaced) {
  const QueryRun run = simulate(
      nightly(
          {R"(sql=["INSERT INTO daily SELECT * FROM feed", "INSERT OVERWRITE daily SELECT * FROM feed"])"}),
      {{.kind = FaultKind::pause,
        .at = after(coordinator_scope("commit"), "s3.put"),
        .until = {5min}}});
  EXPECT_THAT(run.endings(), ElementsAre("succeeded", "succeeded", "succeeded"));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_EQ(run.table("daily"), kTwoDaysReplaced);
}

TEST(Overwrite, DurableIsTestedOnlyByAnOverwriteThatFails) {
  const std::string beside =
      R"(sql=["CREATE TABLE t AS SELECT * FROM feed", "INSERT OVERWRITE daily SELECT * FROM t"])";
  EXPECT_THAT(simulate(nightly()).outcome.tested, Not(Contains("durable")));
  EXPECT_THAT(simulate(nightly({beside})).outcome.tested, Not(Contains("durable")));
  EXPECT_THAT(simulate(nightly(), {{FaultKind::cancel, before(attempt_scope(0, 0), "s3.get")}})
                  .outcome.tested,
              Contains("durable"));
}

TEST(Overwrite, WithoutRowsItHasAResultOnlyIfItReplacesSomething) {
  const std::string nothing = "sql=INSERT OVERWRITE daily SELECT * FROM feed WHERE day = 'Mon'";
  EXPECT_THAT(simulate(nightly({nothing})).outcome.tested, Not(Contains("rows")));
  EXPECT_THAT(simulate(nightly({nothing, kStatic})).outcome.tested, Contains("rows"));
}

TEST(Overwrite, ThePartitionClauseHidesNoMistake) {
  EXPECT_THAT(refusal_of({"sql=INSERT INTO daily PARTITION (day) SELECT id FROM feed"}),
              HasSubstr("1 values for 2 columns"));
  EXPECT_THAT(
      refusal_of({"sql=INSERT OVERWRITE daily PARTITION (day = 1.7::bigint) SELECT id FROM feed"}),
      HasSubstr("without this cast"));
  EXPECT_EQ(
      table_after({"sql=WITH x AS SELECT * FROM feed INSERT OVERWRITE daily SELECT * FROM x"}),
      kTwoDaysReplaced);
}

TEST(PartitionNames, AStoredCaseWithAColumnThatHiveWouldHideStillHolds) {
  const QueryRun run = simulate(nightly(
      {R"(sql=CREATE TABLE t WITH (partitioned_by = '_Day') AS SELECT id, day AS "_Day" FROM feed)"}));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_THAT(run.files_written(), Contains(::testing::Key(HasSubstr("/%5Fday=mon/"))));
}

TEST(PartitionNames, AreHivesAndKeepEveryValue) {
  const QueryRun run = simulate(nightly(
      {R"(sql=CREATE TABLE t WITH (partitioned_by = 'day') AS SELECT * FROM feed)",
       "tables.feed.buckets=1",
       R"(tables.feed.rows=[[1, null], [2, ""], [3, "__HIVE_DEFAULT_PARTITION__"], [4, "a=b:c#d?e/f*'[]{}^% é"], [5, "_x"]])"}));
  std::multiset<std::string> directories;
  for (const auto& [path, content] : run.files_written())
    directories.insert(path.substr(12, path.rfind('/') - 12));
  const std::string unnamed = "day=__HIVE_DEFAULT_PARTITION__";
  EXPECT_THAT(directories, ElementsAre("_commits", unnamed, unnamed, unnamed, "day=_x",
                                       "day=a%3Db%3Ac%23d%3Fe%2Ff%2A%27%5B%5D%7B}%5E%25 é"));
  EXPECT_THAT(run.violations(), IsEmpty());
}

void expect_safe_committers_to_hold(
    const std::function<reports::Summary(const scenarios::QueryScenario&)>& search) {
  for (const std::string committer : {"fenced", "snapshot"}) {
    for (const char* store : {"store=s3", "store=s3-eventual", "store=hdfs", "store=posix"}) {
      for (const char* mode :
           {kStatic, "settings.spark.sql.sources.partitionOverwriteMode=dynamic"}) {
        Assignments changes{"committer=" + committer, store, mode};
        if (committer == "snapshot")
          changes.emplace_back(
              R"(check=["no-zombie", "complete", "exclusive", "continuity", "abortable", "settles",
            "durable", "rows", "stats", "clean", "live", "schedule", "atomic"])");
        const reports::Summary summary = search(nightly(changes));
        EXPECT_THAT(troubles_in(summary), IsEmpty()) << committer << store << mode;
        EXPECT_GT(summary.jobs_failed, 0);
      }
    }
  }
}

TEST(OverwriteSweeps, BothSafeCommittersHoldOnEveryStore) {
  expect_safe_committers_to_hold([](const auto& scenario) { return sweep_of(scenario, 500); });
}

TEST(OverwriteLongSweeps, BothSafeCommittersHoldOnEveryStore) {
  expect_safe_committers_to_hold([](const auto& scenario) { return sweep_of(scenario, 20'000); });
}

TEST(OverwriteSweeps, ExploreFindsSparksLossUnscripted) {
  const scenarios::QueryWorkload workload(
      nightly({"committer=v1", "store=hdfs", "check=durable", "knobs.store.tries=1",
               "faults.kinds=error-before"}));
  const reports::Summary summary = scenarios::explore(workload, {.faults = 1}, {}).summary;
  ASSERT_THAT(troubles_in(summary), ElementsAre(HasSubstr("no new rows are in their place")));
  const faults::Case found = summary.findings.at("durable").evidence.run.value();
  EXPECT_EQ(found.plan.value().at(0).at.operation, "hdfs.rename");
}

}  // namespace
}  // namespace revenant::testing
