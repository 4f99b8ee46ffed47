#include <fmt/format.h>

#include "engine/config/cache_knobs.h"
#include "model/table/manifest.h"
#include "tests/support/cache_runs.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

constexpr const char* kReplace = R"({"replace": "r", "from": "later"})";

TEST(Ingest, PublishesAManifestOfItsFilesByEachFunctionAndThroughEachCommitter) {
  for (const engine::CommitterType& committer : built_in_registry().committers) {
    for (const char* function : {R"("hash": "n")", R"("range": "n")", R"("round_robin": true)"}) {
      SCOPED_TRACE(committer.name + ' ' + function);
      const QueryRun run = simulate(
          with_relation(list_of({fmt::format(R"({{"ingest": "copy", "from": "r", {}}})", function),
                                 R"("SELECT sum(n) AS n FROM copy")"}),
                        {"committer=" + committer.name, "cluster.workers=3",
                         R"(check=["rows", "live", "cache-fresh", "durable"])"}));
      EXPECT_THAT(run.violations(), IsEmpty());
      EXPECT_EQ(run.table("result"), "n\n820\n");
      const auto files = run.files_written();
      const model::Manifest manifest =
          model::decode_manifest(files.at("warehouse/copy/manifest.json").view()).value();
      EXPECT_EQ(manifest.relation.source, "warehouse/r");
      EXPECT_EQ(manifest.relation.partitioning.count, 8);
      std::uint64_t rows = 0;
      for (const model::PartitionFile& file : manifest.files) {
        rows += file.rows;
        EXPECT_EQ(files.at(manifest.path_of(file)).hash(), file.checksum);
      }
      EXPECT_EQ(rows, 40);
    }
  }
}

TEST(Ingest, GivesTheSamePartitionsOnAClusterOfAnySize) {
  const auto partitions_on = [](int workers) {
    const QueryRun run =
        simulate(with_relation(R"({"ingest": "copy", "from": "r", "round_robin": true})",
                               {fmt::format("cluster.workers={}", workers)}));
    std::vector<std::pair<model::Bucket, std::uint64_t>> rows;
    const model::Manifest manifest =
        model::decode_manifest(run.files_written().at("warehouse/copy/manifest.json").view())
            .value();
    rows.reserve(manifest.files.size());
    for (const auto& file : manifest.files) rows.emplace_back(file.partition, file.rows);
    return rows;
  };
  EXPECT_EQ(partitions_on(1), partitions_on(5));
}

TEST(Ingest, ThatIsHalfFinishedLeavesTheOldVersion) {
  const QueryRun run =
      simulate(with_relation(list_of({kReplace, kSum})),
               {{faults::FaultKind::crash, before(coordinator_scope("commit"), "s3.put")}});
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_THAT(run.endings(), ElementsAre(StartsWith("aborted"), "succeeded"));
  EXPECT_EQ(run.table("result_2"), "n\n820\n");
}

TEST(Ingest, ThatHasCommittedIsPublishedByASuccessor) {
  const QueryRun run =
      simulate(with_relation(list_of({kReplace, kSum})),
               {{faults::FaultKind::crash, before(coordinator_scope("publish"), "s3.put")}});
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_EQ(run.table("result_2"), "n\n36\n");
}

TEST(Ingest, IsPublishedDespiteAConflict) {
  const QueryRun run =
      simulate(with_relation(list_of({kReplace, kSum})),
               {{faults::FaultKind::conflict, on_arrival(coordinator_scope("publish"), "s3.put")}});
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_EQ(run.table("result_2"), "n\n36\n");
}

TEST(Ingest, ALateManifestCannotBringBackAReplacedVersion) {
  const QueryRun run =
      simulate(with_relation(list_of({R"({"replace": "r", "from": "r"})", kReplace, kSum})),
               {{faults::FaultKind::late_landing,
                 before(coordinator_scope("publish"), "s3.put"),
                 "",
                 {{}, before("job 3 / client 0", "job.submit")}}});
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_THAT(run.unreleased, IsEmpty());
  EXPECT_EQ(run.table("result_3"), "n\n36\n");
}

TEST(Sharing, ASecondClusterAnswersAlikeWhileTheFirstFailsAndAfterItHasGone) {
  const QueryRun run = simulate(library_scenario("sharing.json"));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_THAT(run.endings(), ElementsAre("succeeded", "succeeded", "succeeded",
                                         HasSubstr("is lost"), "succeeded"));
  EXPECT_EQ(run.table("theirs"), run.table("ours"));
  EXPECT_THAT(cache_steps(run, model::CacheStep::fetched, 4),
              AllOf(::testing::SizeIs(4), ::testing::Each(StartsWith("lab-node-"))));
}

TEST(Damage, FailsTheQueryWithTheObjectAndTheCauseAndGivesNoRows) {
  for (const std::string cause : {"missing", "truncated", "corrupt"}) {
    for (const auto& [which, object] :
         {std::pair{"", "the manifest warehouse/r/manifest.json"},
          {R"("partition": 2,)", "the partition warehouse/r/v1/part-bucket-2"}}) {
      const std::string error = fmt::format("{} is {}", object, cause);
      const QueryRun run = simulate(
          with_relation(list_of({fmt::format(R"({{"damage": "r", {} "as": "{}"}})", which, cause),
                                 R"("SELECT * FROM r")"}),
                        {"expect.error=" + error}));
      EXPECT_THAT(run.violations(), IsEmpty());
      EXPECT_THAT(run.endings(), ElementsAre(AllOf(StartsWith("aborted"), HasSubstr(error))));
      EXPECT_EQ(run.table("result"), "n\n");
    }
  }
}

TEST(Damage, IsNoViolationWhetherOrNotACacheHidesItAndTheSummaryNamesIt) {
  const std::string steps = list_of({kSum, R"({"damage": "r", "partition": 1, "as": "corrupt"})",
                                     kSum, R"({"query": "SELECT * FROM later"})"});
  const QueryRun cached = simulate(with_relation(steps));
  EXPECT_THAT(cached.violations(), IsEmpty());
  EXPECT_EQ(cached.table("result_2"), "n\n820\n");
  for (const Assignments& more :
       {Assignments{"cache.size=0"}, {"cache.size=0", "expect.error=is corrupt"}}) {
    const QueryRun run = simulate(with_relation(steps, more));
    EXPECT_THAT(run.violations(), IsEmpty());
    EXPECT_THAT(run.outcome.failures,
                ElementsAre("the partition warehouse/r/v1/part-bucket-1 is corrupt"));
  }
  EXPECT_THAT(simulate(with_relation(steps, {"expect.error=is corrupt"})).violations(),
              ElementsAre(HasSubstr("was expected to fail")));
}

TEST(RelationSweeps, TheShippedScenariosHoldUnderASwarmThatReachesEveryPathOfTheCache) {
  reports::Summary all;
  for (const char* name :
       {"sharing.json", "resizing.json", "preemption.json", "small-cache.json"}) {
    const reports::Summary summary = sweep_of(library_scenario(name), sized(300, 1500));
    EXPECT_THAT(troubles_in(summary), IsEmpty()) << name;
    EXPECT_GT(summary.jobs_succeeded, summary.jobs_failed) << name;
    all.merge(summary);
    EXPECT_THAT(
        troubles_in(sweep_of(library_scenario(name, {"faults=tolerable", "committer=snapshot"}),
                             sized(50, 300))),
        IsEmpty())
        << name;
  }
  for (const sim::Probe* probe : engine::cache_probes::all)
    EXPECT_GT(all.runs_by_probe.at(std::string(probe->name())), 0) << probe->name();
  for (const char* kind : {"node-join", "node-leave", "node-preempt", "disk-full"})
    EXPECT_GT(all.runs_by_fault.at(kind), all.runs / 60) << kind;
}

TEST(RelationSweeps, AnUnsafeCommitterGetsAZombiesPartitionPublished) {
  const scenarios::QueryScenario scenario = with_relation(
      list_of({R"({"ingest": "copy", "from": "r", "hash": "n"})", R"("SELECT * FROM copy")"}),
      {"committer=direct", "cluster.workers=3"});
  EXPECT_THAT(troubles_in(sweep_of(scenario, 1000)), Contains(StartsWith("no-zombie")));
}

}  // namespace

}  // namespace revenant::testing
