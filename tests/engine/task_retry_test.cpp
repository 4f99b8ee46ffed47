// Spark and MapReduce try any task again, whatever the plan.

#include <gtest/gtest.h>

#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

using model::AttemptStep;

class TaskRetry : public ::testing::TestWithParam<const char*> {
 protected:
  /// A table without buckets, and by default an aggregation: unit 0 writes, and unit 1 shuffles.
  static QueryRun under(const std::string& faults, Assignments more = {}) {
    Assignments all{R"(tables.events={"columns": {"id": "bigint"}, "rows": [[1], [1], [2]]})",
                    "sql=CREATE TABLE t AS SELECT id, count(*) AS n FROM events GROUP BY id",
                    "settings.hash_partition_count=1",
                    "cluster.workers=2",
                    "store=hdfs",
                    "committer=v1",
                    std::string("policy=") + GetParam(),
                    "faults=[" + faults + "]"};
    all.insert(all.end(), more.begin(), more.end());
    const scenarios::QueryScenario scenario = library_scenario("small.json", all);
    return simulate(scenario, scenario.run_config.plan);
  }

  static std::string at(const std::string& kind, const std::string& scope,
                        const std::string& operation) {
    return R"({"fault": ")" + kind + R"(", "at": {"scope": "job 1 / )" + scope +
           R"(", "operation": ")" + operation + "\"}}";
  }

  /// With one try for each store call, the first so many attempts of unit 0 fail.
  static QueryRun with_failures(int count) {
    std::string faults;
    for (int i = 0; i < count; ++i)
      faults += (i == 0 ? "" : ",") +
                at("error-before", "unit 0 / attempt " + std::to_string(i), "hdfs.create");
    return under(faults, {"knobs.store.tries=1", "cluster.workers=1"});
  }
};

INSTANTIATE_TEST_SUITE_P(Policies, TaskRetry, ::testing::Values("spark", "mapreduce"));

TEST_P(TaskRetry, ALostTaskOfAnyStageRunsAgain) {
  for (const int unit : {0, 1}) {
    const std::string name = std::to_string(unit);
    const QueryRun run = under(at("crash", "unit " + name + " / attempt 0", "hdfs.create"),
                               {"settings.recoverable_grouped_execution=false"});
    EXPECT_THAT(run.violations(), IsEmpty());
    EXPECT_THAT(run.attempts(AttemptStep::accepted, unit), ElementsAre(name + ".1"));
    EXPECT_EQ(run.table(), "id,n\n1,2\n2,1\n");
  }
}

TEST_P(TaskRetry, ATaskHasFourTriesAndItsWorkerIsNotGivenUp) {
  const QueryRun lucky = with_failures(3);
  EXPECT_THAT(lucky.attempts(AttemptStep::accepted, 0), ElementsAre("0.3"));
  EXPECT_TRUE(lucky.job_succeeded());
  EXPECT_FALSE(lucky.hit("worker rejoined"));
  const QueryRun spent = with_failures(4);
  EXPECT_THAT(spent.endings(), ElementsAre(HasSubstr("unit 0 has failed 4 times")));
  EXPECT_EQ(spent.attempts(AttemptStep::started, 0).size(), 4);
}

TEST_P(TaskRetry, AnErrorInTheQueryIsTriedFourTimesAndStaysTheCause) {
  const QueryRun run = under("", {"sql=SELECT id / 0 AS n FROM events"});
  EXPECT_EQ(run.attempts(AttemptStep::started, 0).size(), 4);
  EXPECT_THAT(run.endings(), ElementsAre("aborted: division by zero"));
  EXPECT_THAT(run.violations(), IsEmpty());
}

TEST_P(TaskRetry, AShuffleDoesNotGoThroughTheCommitter) {
  // An attempt of `direct` that is lost after its write leaves its file where readers list.
  const QueryRun run =
      under(at("crash", "unit 1 / attempt 0", "hdfs.close"), {"committer=direct", "store=s3"});
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_TRUE(run.job_succeeded());
  EXPECT_THAT(run.attempts(AttemptStep::permitted, 1), IsEmpty());
}

TEST_P(TaskRetry, FailFastFailsTheJobOfAnyCommitter) {
  const std::string crash = at("crash", "unit 0 / attempt 0 / commit", "hdfs.rename");
  EXPECT_TRUE(under(crash).job_succeeded());
  EXPECT_THAT(under(crash, {"policy.fail_fast=true"}).endings(),
              ElementsAre(HasSubstr("fail_fast")));
}

TEST_P(TaskRetry, OnlyMapReducesSuccessorRunsTheShufflesAgain) {
  const QueryRun run = under(R"({"fault": "crash", "host": "coordinator-0",
      "at": {"scope": "job 1 / unit 0 / attempt 0", "operation": "hdfs.read"}})",
                             {"committer=fenced"});
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_EQ(run.job_succeeded(), std::string_view(GetParam()) == "mapreduce");
}

TEST(MapReduceSuccessor, AbortsBeforeItSetsUpUnlessItRecoversTasks) {
  const auto first_scope_of_successor = [](const std::string& committer) {
    const scenarios::QueryScenario scenario =
        library_scenario("small.json", {"policy=mapreduce", "store=hdfs", "committer=" + committer,
                                        R"(faults=[{"fault": "crash", "host": "coordinator-0",
                     "at": {"scope": "job 1 / unit 0 / attempt 0", "operation": "hdfs.read"}}])"});
    const QueryRun run = simulate(scenario, scenario.run_config.plan);
    for (const sim::PassedPoint& point : run.outcome.history.points) {
      const std::string& scope = run.outcome.history.scopes.at(sim::raw(point.scope));
      if (scope == "job 1 / coordinator 1 / clean up" || scope == "job 1 / coordinator 1 / set up")
        return scope;
    }
    return std::string();
  };
  EXPECT_EQ(first_scope_of_successor("manifest"), "job 1 / coordinator 1 / clean up");
  EXPECT_EQ(first_scope_of_successor("v1"), "job 1 / coordinator 1 / set up");
}

}  // namespace
}  // namespace revenant::testing
