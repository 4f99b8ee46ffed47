#include <fmt/format.h>

#include "sim/storage/core/knobs.h"
#include "tests/support/cache_runs.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"

namespace revenant::testing {
namespace {

using model::CacheStep;
using ::testing::Each;
using ::testing::SizeIs;

constexpr const char* kSumOfAll = "n\n820\n";

/// The scope of the attempt that reads `partition` for a job of `kSum`.
std::string reader_of(int job, int partition) {
  return fmt::format("job {} / unit {} / attempt 0", job, partition + 1);
}

TEST(Cache, LoadsOnDemandAndThenAsksS3ForNoPartition) {
  const QueryRun run = simulate(with_relation(list_of({kSum, kSum})));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_THAT(cache_steps(run, CacheStep::missed, 1), SizeIs(4));
  EXPECT_THAT(cache_steps(run, CacheStep::hit, 2), SizeIs(4));
  EXPECT_EQ(run.table("result_2"), kSumOfAll);
  const properties::CacheUse& use = run.outcome.cache;
  EXPECT_EQ(use.hit_ratio(), 0.5);
  EXPECT_EQ(use.bytes_from_s3, 4 * 161);
  EXPECT_EQ(use.s3_reads, 4);
  EXPECT_GT(use.waiting, 4ms);
}

TEST(Cache, OfAnySizeGivesTheSameAnswerAndASmallOneOnlyLater) {
  std::vector<sim::Duration> waits;
  for (const int size : {0, 160, 161, 643, 644}) {
    const QueryRun run =
        simulate(with_relation(list_of({kSum, kSum}), {fmt::format("cache.size={}", size)}));
    EXPECT_THAT(run.violations(), IsEmpty()) << size;
    EXPECT_EQ(run.table("result_2"), kSumOfAll) << size;
    EXPECT_EQ(run.outcome.cache.streamed, size < 161 ? 8 : 0) << size;
    EXPECT_EQ(run.outcome.cache.hits, size == 644 ? 4 : 0) << size;
    waits.push_back(run.outcome.cache.waiting);
  }
  EXPECT_GT(waits.front(), waits.back());
}

TEST(Cache, FullOfPinsStreamsAndEvictsNothing) {
  const QueryRun run =
      simulate(with_relation(kSum, {"cache.size=330", "settings.concurrent_lifespans_per_task=4"}));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_TRUE(run.hit("cache full of pins"));
  EXPECT_EQ(run.outcome.cache.streamed, 2);
  EXPECT_EQ(run.outcome.cache.evictions, 0);
}

TEST(Cache, KeepsBothSidesOfAColocatedJoinWhereItRuns) {
  const std::string hashed =
      R"(={"generate": {"rows": 64, "columns": {"n": {"distribution": "sequential"}}}, "relation": {"hash": "n", "partitions": 16}})";
  const std::string join = R"json({"query": "SELECT count(*) AS n FROM a JOIN b USING (n)"})json";
  const QueryRun run =
      simulate(with_relation(list_of({kSum, join, join}),
                             {"tables.a" + hashed, "tables.b" + hashed,
                              "tables.r.generate.rows=600", "tables.r.relation.partitions=100",
                              "cluster.workers=3", "cache.size=2000", "cache.steal=false"}));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_THAT(cache_steps(run, CacheStep::evicted, 2), Not(IsEmpty()));
  EXPECT_THAT(cache_steps(run, CacheStep::fetched, 3), IsEmpty());
}

TEST(Cache, KeysEntriesByVersion) {
  const QueryRun run =
      simulate(with_relation(list_of({kSum, R"({"replace": "r", "from": "later"})", kSum})));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_EQ(run.table("result_1"), kSumOfAll);
  EXPECT_EQ(run.table("result_3"), "n\n36\n");
  EXPECT_THAT(cache_steps(run, CacheStep::hit, 3), IsEmpty());
}

scenarios::QueryScenario two_readers() {
  return with_relation(list_of({list_of({kSum, kSum})}),
                       {"cluster.workers=2", "cluster.workers_per_node=2"});
}

TEST(Cache, ReadersOfANodeShareOneLoad) {
  const QueryRun run = simulate(two_readers());
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_TRUE(run.hit("readers shared a load"));
  EXPECT_EQ(run.outcome.cache.accesses, 8);
  EXPECT_EQ(run.outcome.cache.bytes_from_s3, 4 * 161);
}

TEST(Cache, AReaderOutlivesTheLoaderThatItWaitsFor) {
  scenarios::QueryScenario scenario = two_readers();
  scenario.run_config.pinned.set(sim::store_knobs::tries, 1);
  // Job 1 is the first to ask for partition 0, and its load fails after a second.
  const QueryRun run = simulate(
      scenario,
      {{faults::FaultKind::delay, before("job 2 / coordinator 0 / open r", "s3.get"), "", {200ms}},
       {faults::FaultKind::delay, before(reader_of(1, 0), "s3.get"), "", {1s}},
       {faults::FaultKind::error_after, after(reader_of(1, 0), "s3.get")}});
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_TRUE(run.hit("reader outlived the load that it waited for"));
  EXPECT_THAT(cache_steps(run, CacheStep::missed, 2), Contains("node-0 0"));
  EXPECT_EQ(run.table("result_2"), kSumOfAll);
}

TEST(Cache, AFullDiskCostsOnlyItsHits) {
  const QueryRun run = simulate(with_relation(list_of({kSum, kSum}), {"knobs.disk.size=400"}));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_TRUE(run.hit("disk refused a partition"));
  EXPECT_EQ(run.outcome.cache.hits, 2);
  EXPECT_EQ(run.table("result_2"), kSumOfAll);
}

TEST(Cache, KeepsWhatIsSoundAfterARestartAndDiscardsWhatIsTorn) {
  scenarios::QueryScenario scenario = with_relation(list_of({kSum, kSum}));
  scenario.run_config.profile = faults::Profile::plan;
  scenario.run_config.plan = {{faults::FaultKind::restart,
                               before("job 2 / coordinator 0 / open r", "s3.get"),
                               "node-0",
                               {1ms}}};
  const reports::Summary summary = sweep_of(scenario, 40);
  EXPECT_THAT(troubles_in(summary), IsEmpty());
  EXPECT_EQ(summary.jobs_succeeded, 80);
  EXPECT_GT(summary.runs_by_probe.at("partition restored after a restart"), 5);
  EXPECT_GT(summary.runs_by_probe.at("torn partition found after a restart"), 5);
}

TEST(CacheSweeps, TheControllerSettlesAtItsTargetFromAboveAndBelow) {
  for (const char* size : {"cache.size=1kB", "cache.size=10GB"}) {
    const QueryRun run = simulate(
        library_scenario("workload.json", {size, "sql.repeat=400", "cache.target_miss_ratio=0.3"}));
    EXPECT_THAT(run.violations(), IsEmpty());
    double misses = 0;
    double hits = 0;
    for (const sim::Record& record : run.outcome.history.records) {
      const auto* fact = record.fact<model::CacheFact>();
      if (fact != nullptr && is_access(fact->step) && number(fact->attempt.job) > 200)
        ++(fact->step == CacheStep::hit ? hits : misses);
    }
    EXPECT_NEAR(misses / (hits + misses), 0.3, 0.07) << size;
  }
}

const Assignments& many_partitions() {
  static const Assignments assignments{"tables.r.relation.partitions=20", "cluster.workers=2",
                                       "cache.steal=false"};
  return assignments;
}

TEST(Elasticity, ANewNodeLoadsItsShareFromS3AndTheRestStillHits) {
  const QueryRun run =
      simulate(with_relation(list_of({kSum, R"({"join": 1})", kSum}), many_partitions()));
  EXPECT_THAT(run.violations(), IsEmpty());
  const auto missed = cache_steps(run, CacheStep::fetched, 2);
  EXPECT_THAT(missed, AllOf(Not(IsEmpty()), Each(StartsWith("node-2 "))));
  EXPECT_THAT(cache_steps(run, CacheStep::hit, 2), SizeIs(20 - missed.size()));
}

TEST(Elasticity, WhatANodeNoLongerOwnsGoesBeforeWhatItUsedLongerAgo) {
  const QueryRun run = simulate(
      with_relation(list_of({kSum, R"({"join": 1})", R"({"replace": "r", "from": "r"})", kSum}),
                    {"tables.r.relation.partitions=20", "cache.size=980", "cache.steal=false"}));
  EXPECT_THAT(run.violations(), IsEmpty());
  const auto evicted = cache_steps(run, CacheStep::evicted, 3);
  EXPECT_THAT(evicted, Not(IsEmpty()));
  EXPECT_TRUE(run.hit("partition of another node evicted"));
  const auto moved = cache_steps(run, CacheStep::missed, 2);
  EXPECT_THAT(moved, Contains("node-1" + evicted.front().substr(6)));
  EXPECT_THAT(evicted, Not(Contains(cache_steps(run, CacheStep::hit, 2).front())));
}

TEST(Elasticity, AnIdleWorkerStealsOnlyIfItMay) {
  const auto stolen = [](const char* steal) {
    const QueryRun run = simulate(
        with_relation(kSum, {"tables.r.relation.partitions=20", "cluster.workers=2", steal}),
        {{faults::FaultKind::pause, before(reader_of(1, 0), "s3.get"), "", {10s}}});
    EXPECT_THAT(run.violations(), IsEmpty());
    return run.hit("lifespan stolen from its owner");
  };
  EXPECT_TRUE(stolen("cache.steal=true"));
  EXPECT_FALSE(stolen("cache.steal=false"));
}

TEST(Elasticity, ANodeThatLeavesFinishesItsWorkAndOneThatIsPreemptedLosesIt) {
  const auto run_with = [](const char* departure) {
    QueryRun run = simulate(
        with_relation(list_of({fmt::format(R"({{"{}": "node-1", "after": "200ms"}})", departure),
                               R"("SELECT * FROM r")"}),
                      many_partitions()));
    EXPECT_THAT(run.violations(), IsEmpty());
    EXPECT_TRUE(run.job_succeeded());
    EXPECT_TRUE(run.hit("node left during a job"));
    return run;
  };
  EXPECT_FALSE(run_with("leave").hit("lifespan retried"));
  EXPECT_TRUE(run_with("preempt").hit("lifespan retried"));
}

TEST(Elasticity, ANodeThatJoinsDuringAJobTakesPartInIt) {
  const QueryRun run = simulate(with_relation(
      list_of({R"({"join": 1, "after": "200ms"})", R"("SELECT * FROM r")"}), many_partitions()));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_THAT(cache_steps(run, CacheStep::missed, 1), Contains(StartsWith("node-2 ")));
}

TEST(Elasticity, ADeadNodeFailsOneQueryAndIsThenOffTheList) {
  const QueryRun run = simulate(with_relation(list_of({kSum, kSum}), many_partitions()),
                                {{faults::FaultKind::crash, before(reader_of(1, 0), "s3.get")}});
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_THAT(run.endings(), ElementsAre(HasSubstr("is lost"), "succeeded"));
  EXPECT_EQ(run.table("result_2"), kSumOfAll);
}

TEST(Elasticity, EachOfManyJobsHasItsOwnTimeToEnd) {
  scenarios::QueryScenario scenario = orders(
      {"sql=" + list_of(std::vector<std::string>(40, R"({"query": "SELECT * FROM orders"})"))});
  scenario.run_config.calm = sim::Instant{1s};
  const QueryRun run =
      simulate(scenario, {{faults::FaultKind::crash, before(attempt_scope(0, 0), "s3.get")}});
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_EQ(run.outcome.jobs_succeeded, 40);
  EXPECT_GT(run.outcome.simulated_time, 40 * 30s);
}

}  // namespace

}  // namespace revenant::testing
