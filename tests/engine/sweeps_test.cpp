#include "tests/support/matchers.h"
#include "tests/support/simulation.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

class EngineSweeps : public ::testing::TestWithParam<std::string> {
 protected:
  static reports::Summary swept(Assignments assignments, std::uint64_t seeds) {
    assignments.push_back("store=" + GetParam());
    return sweep_of(orders(assignments), seeds);
  }
};

INSTANTIATE_TEST_SUITE_P(Stores, EngineSweeps, ::testing::Values("s3", "hdfs"),
                         [](const auto& each) { return each.param; });

TEST_P(EngineSweeps, FencedHoldsUnderASwarmThatCouldHaveBrokenIt) {
  const std::uint64_t seeds = sized(2000, 10'000);
  const reports::Summary summary = swept({}, seeds);
  EXPECT_THAT(troubles_in(summary), IsEmpty());
  EXPECT_GE(summary.jobs_succeeded, seeds / 2);
  EXPECT_GE(summary.runs_by_probe.at("job succeeded after a lifespan was retried"), seeds / 4);
  EXPECT_GE(summary.runs_by_probe.at("zombie wrote after job commit"), seeds / 100);
  EXPECT_GT(summary.runs_by_probe.at("rewind during discovery"), 0);
  EXPECT_GT(summary.runs_by_probe.at("source removal overtook addition"), 0);
  for (const auto& [probe, runs] : summary.runs_by_probe)
    EXPECT_TRUE(runs > 0 || !probe.starts_with("rare.")) << probe;
  EXPECT_GE(summary.runs_by_fault.size(), 19);
  for (const auto& [kind, runs] : summary.runs_by_fault) EXPECT_GE(runs, seeds / 100) << kind;
}

TEST_P(EngineSweeps, EveryJobSurvivesTolerableFaultsOnAnyNumberOfWorkers) {
  const std::uint64_t seeds = sized(200, 1000);
  for (const int workers : {1, 2, 3, 4, 12}) {
    const reports::Summary summary =
        swept({"faults=tolerable", "cluster.workers=" + std::to_string(workers)}, seeds);
    EXPECT_THAT(troubles_in(summary), IsEmpty()) << workers;
    EXPECT_EQ(summary.jobs_succeeded, seeds) << workers;
    EXPECT_EQ(summary.runs_by_probe.at("lifespan retried") > seeds / 5, workers > 1) << workers;
  }
}

TEST_P(EngineSweeps, FencedHoldsForOtherShapesOfJob) {
  for (const char* change :
       {"cluster.workers=1", "tables.orders.generate.rows=0", "tables.orders.buckets=1",
        "sql=SELECT * FROM orders", "sql=SELECT 100 / (cents % 50) FROM orders",
        "settings.recoverable_grouped_execution=false"}) {
    EXPECT_THAT(troubles_in(swept({change}, sized(100, 500))), IsEmpty()) << change;
  }
}

TEST_P(EngineSweeps, MaterializedJobsHoldAndSurviveALossInAnySection) {
  const auto swept_under = [](const std::string& faults, const std::string& committer) {
    return sweep_of(
        library_scenario("materialized.json",
                         {"store=" + GetParam(), "faults=" + faults, "committer=" + committer}),
        sized(150, 500));
  };
  const reports::Summary swarm = swept_under("swarm", "fenced");
  EXPECT_THAT(troubles_in(swarm), IsEmpty());
  EXPECT_GT(swarm.runs_by_probe.at("zombie wrote after its temporary table's commit"), 0);
  const reports::Summary tolerable = swept_under("tolerable", "fenced");
  EXPECT_THAT(troubles_in(tolerable), IsEmpty());
  EXPECT_EQ(tolerable.jobs_succeeded, 2 * tolerable.runs);
  for (const char* probe : {"section restarted", "write of a temporary table retried",
                            "unit retried after an earlier section had finished"})
    EXPECT_GT(tolerable.runs_by_probe.at(probe), tolerable.runs / 10) << probe;
  const reports::Summary flawed = swept_under("swarm", "lifespan-rename");
  EXPECT_THAT(troubles_in(flawed), Contains(StartsWith("no-zombie")));
  EXPECT_EQ(flawed.broken_runs, 0);
}

TEST_P(EngineSweeps, LifespanRenameLetsAZombieWinInBothModes) {
  for (const char* mode :
       {"committer.write_mode=stage-and-move", "committer.write_mode=direct-to-target"}) {
    const reports::Summary summary = swept({"committer=lifespan-rename", mode}, sized(300, 1000));
    EXPECT_THAT(troubles_in(summary), Contains(StartsWith("no-zombie"))) << mode;
    EXPECT_EQ(summary.broken_runs, 0) << mode;
  }
}

}  // namespace
}  // namespace revenant::testing
