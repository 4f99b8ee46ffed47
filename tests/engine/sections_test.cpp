#include "faults/input/bad_input.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

using faults::FaultKind;
using model::AttemptStep;

/// Units 0 to 3 join and write. In sections or stages 1 and 2, units 4 to 7 scan `sales` and
/// units 8 to 11 scan `shops`.
scenarios::QueryScenario joining(Assignments assignments = {}) {
  assignments.emplace_back("sql=SELECT * FROM sales FULL JOIN shops USING (shop)");
  assignments.emplace_back("tables.sales.files_per_bucket=16");
  return library_scenario("materialized.json", assignments);
}

const char* const kStreaming = "settings.exchange_materialization_strategy=NONE";

faults::Fault crash_of_unit(int unit) {
  return {FaultKind::crash, after(attempt_scope(unit, 0), "s3.get")};
}

bool has_temporary_files(const properties::StoredFiles& files) {
  return std::any_of(files.begin(), files.end(),
                     [](const auto& file) { return file.first.starts_with("temporary/"); });
}

TEST(Streaming, ALostTaskAbortsTheJobCleanly) {
  const QueryRun run = simulate(joining({kStreaming}), {crash_of_unit(5)});
  EXPECT_THAT(run.endings(),
              ElementsAre(AllOf(StartsWith("aborted: worker-2 is lost"),
                                HasSubstr("is not recoverable: it is not grouped"))));
  EXPECT_THAT(run.violations(), IsEmpty());
}

TEST(Streaming, GetsThroughBuffersOfOnePage) {
  const QueryRun run =
      simulate(joining({kStreaming, "knobs.scan.page_rows=1", "settings.sink.max-buffer-size=1",
                        "settings.exchange.max-buffer-size=1"}));
  EXPECT_TRUE(run.hit("producer blocked by a full buffer"));
  EXPECT_THAT(run.endings(), ElementsAre("succeeded"));
  EXPECT_THAT(run.violations(), IsEmpty());
}

TEST(Sections, RunInOrderUnderTheirCap) {
  EXPECT_THAT(simulate(joining({"settings.max_concurrent_materializations=1"})).section_steps(),
              ElementsAre("started 1", "committed 1", "started 2", "committed 2", "started 0",
                          "dropped 1", "dropped 2", "dropped 1", "dropped 2"));
  const std::vector<std::string> steps = simulate(joining()).section_steps();
  EXPECT_THAT(std::vector(steps.begin(), steps.begin() + 2),
              UnorderedElementsAre("started 1", "started 2"));
}

TEST(Sections, ALossInTheLastRedoesNoneOfTheEarlierOnes) {
  const QueryRun run = simulate(joining(), {crash_of_unit(1)});
  EXPECT_THAT(run.endings(), ElementsAre("succeeded"));
  EXPECT_THAT(run.violations(), IsEmpty());
  for (int unit = 0; unit < 12; ++unit)
    EXPECT_EQ(run.attempts(AttemptStep::started, unit).size(), unit == 1 ? 2 : 1) << unit;
}

TEST(Sections, AWorkerLostInTwoAtOnceCountsOnceAndOnlyItsUnitsRunAgain) {
  const QueryRun run = simulate(joining(), {crash_of_unit(5)});
  EXPECT_THAT(run.endings(), ElementsAre("succeeded"));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_THAT(run.section_steps(), AllOf(Contains("restarted 1"), Contains("restarted 2")));
  EXPECT_THAT(run.attempts(AttemptStep::accepted, 5), ElementsAre("5.1"));
  EXPECT_THAT(run.attempts(AttemptStep::started, 4), ElementsAre("4.0"));
}

TEST(Sections, OneWithStreamsStartsOverFromItsTables) {
  const auto scenario =
      library_scenario("materialized.json", {kStreaming,
                                             "sql=WITH s AS MATERIALIZED (SELECT * FROM sales) "
                                             "SELECT shop, count(*) FROM s GROUP BY shop"});
  const QueryRun run =
      simulate(scenario, {{FaultKind::crash, before(attempt_scope(1, 0), "s3.create_upload")}});
  EXPECT_THAT(run.endings(), ElementsAre("succeeded"));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_THAT(run.section_steps(), AllOf(Contains("restarted 0"), Not(Contains("restarted 2"))));
  EXPECT_THAT(run.attempts(AttemptStep::started, 0), ElementsAre("0.0"));
  EXPECT_THAT(run.attempts(AttemptStep::completed, 4), ElementsAre("4.0", "4.1"));
}

TEST(Sections, ATaskThatStartsLateStillGetsTheBroadcastSide) {
  const QueryRun run = simulate(library_scenario("segmented.json", {"cluster.workers=1"}),
                                {{.kind = FaultKind::restart,
                                  .at = before(attempt_scope(1, 0), "s3.create_upload"),
                                  .until = {1s}}});
  EXPECT_THAT(run.endings(), ElementsAre("succeeded"));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_THAT(run.attempts(AttemptStep::accepted, 1), ElementsAre("1.1"));
}

TEST(TemporaryTables, AreGoneWhenTheJobEndsHoweverItEnds) {
  const faults::PointName while_joining = after(attempt_scope(1, 0), "s3.get");
  const std::vector<std::pair<faults::Plan, std::string>> endings{
      {{}, "succeeded"},
      {{{FaultKind::cancel, while_joining}}, "aborted: the job was cancelled by its user"},
      {{{FaultKind::crash, while_joining, "coordinator-0"}}, "aborted: its coordinator was lost"}};
  for (const auto& [plan, ending] : endings) {
    const QueryRun run = simulate(joining(), plan);
    EXPECT_THAT(run.endings(), ElementsAre(ending));
    EXPECT_THAT(run.section_steps(), Contains("committed 1"));
    EXPECT_FALSE(has_temporary_files(run.files_written(true))) << ending;
    EXPECT_THAT(run.violations(), IsEmpty());
  }
}

TEST(TemporaryTables, AZombiesRowsReachTheirReadersOnlyUnderAFlawedCommitter) {
  const faults::Fault lost_kill{FaultKind::drop,
                                before(coordinator_scope("stage 1 / kill task 1"), "task.kill")};
  const auto pause_before = [](const char* operation) {
    return faults::Fault{.kind = FaultKind::pause,
                         .at = before(attempt_scope(5, 0), operation),
                         .until = {.at = after(attempt_scope(0, 0), "s3.get")}};
  };
  const QueryRun safe = simulate(joining(), {pause_before("s3.create_upload"), lost_kill});
  EXPECT_TRUE(safe.hit("zombie wrote after its temporary table's commit"));
  EXPECT_THAT(safe.endings(), ElementsAre("succeeded"));
  EXPECT_THAT(safe.violations(), IsEmpty());

  const QueryRun flawed =
      simulate(joining({"committer=lifespan-rename", "store=hdfs"}),
               {{FaultKind::crash, after(attempt_scope(5, 0) + " / commit", "hdfs.rename")}});
  EXPECT_THAT(flawed.violations(),
              Contains(StartsWith("no-zombie: readers saw temporary/job1/stage-")));
}

TEST(TemporaryTables, AreInNoCatalog) {
  EXPECT_THAT(
      message_of<faults::BadInput>([] {
        std::ignore = orders(
            {R"(sql=["CREATE TABLE a AS WITH c AS MATERIALIZED (SELECT id FROM orders) SELECT * FROM c", "SELECT * FROM c"])"});
      }),
      HasSubstr("unknown table \"c\""));
}

TEST(Memory, AJoinThatExceedsTheLimitFitsOnceItIsGroupedOrMaterialized) {
  const QueryRun streamed = simulate(library_scenario("memory.json"));
  EXPECT_THAT(streamed.endings(),
              ElementsAre(HasSubstr("exceeded the memory limit of 24576 bytes on a worker "
                                    "(query_max_memory_per_node): a hash join needs")));
  EXPECT_THAT(streamed.violations(), IsEmpty());
  for (const char* remedy :
       {"settings.colocated_join=true", "settings.exchange_materialization_strategy=ALWAYS",
        "settings.exchange_materialization_strategy=AUTOMATIC"}) {
    const QueryRun run = simulate(library_scenario("memory.json", {"expect={}", remedy}));
    EXPECT_THAT(run.endings(), ElementsAre("succeeded")) << remedy;
    EXPECT_THAT(run.violations(), IsEmpty());
    EXPECT_GT(run.outcome.peak_memory, 4000);
  }
}

TEST(Memory, LifespansOnOneWorkerShareItsLimit) {
  const QueryRun run = simulate(library_scenario(
      "memory.json", {"settings.colocated_join=true", "settings.concurrent_lifespans_per_task=0"}));
  EXPECT_THAT(run.endings(), ElementsAre(HasSubstr("exceeded the memory limit")));
}

}  // namespace
}  // namespace revenant::testing
