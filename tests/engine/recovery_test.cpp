#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

using faults::FaultKind;
using enum model::AttemptStep;

faults::Fault crash_while_reading(int unit, int attempt = 0) {
  return {FaultKind::crash, after(attempt_scope(unit, attempt), "s3.get")};
}

void expect_clean_success(const QueryRun& run) {
  EXPECT_THAT(run.endings(), ElementsAre("succeeded"));
  EXPECT_THAT(run.violations(), IsEmpty());
}

TEST(Recovery, RunsEachLifespanOnceWithoutFaults) {
  const QueryRun run = simulate(orders());
  expect_clean_success(run);
  for (int unit = 0; unit < 8; ++unit) EXPECT_EQ(run.attempts(started, unit).size(), 1);
  EXPECT_EQ(run.outcome.cpu.useful.count, 8);
  EXPECT_EQ(run.outcome.cpu.useful.total, run.outcome.cpu.total);
}

TEST(Recovery, RerunsOnlyTheUnfinishedLifespansOfALostTask) {
  const QueryRun run =
      simulate(orders({"cluster.workers=2", "settings.concurrent_lifespans_per_task=1"}),
               {{FaultKind::crash, before(attempt_scope(5, 0), "s3.upload_part")}});
  expect_clean_success(run);
  for (int unit = 0; unit < 8; ++unit)
    EXPECT_EQ(run.attempts(started, unit).size(), unit == 5 ? 2 : 1) << unit;
  EXPECT_THAT(run.attempts(accepted, 5), ElementsAre("5.1"));
  EXPECT_EQ(run.outcome.cpu.wasted.count, 1);
  EXPECT_EQ(run.outcome.cpu.useful.total + run.outcome.cpu.wasted.total, run.outcome.cpu.total);
  EXPECT_GT(run.outcome.cpu.wasted.total, 0s);
}

TEST(Recovery, RerunsALifespanWhoseLastPageWasNeverDelivered) {
  // The consumer's first request comes after the worker has written everything, and then died.
  const QueryRun run = simulate(
      orders(), {{.kind = FaultKind::delay,
                  .at = before(coordinator_scope("exchange / task 3"), "exchange.get_pages"),
                  .until = {6s}},
                 {.kind = FaultKind::crash,
                  .at = after(coordinator_scope("task 3 / heartbeat"), "task.poll"),
                  .host = "worker-3"}});
  expect_clean_success(run);
  EXPECT_THAT(run.attempts(finished, 3), ElementsAre("3.0", "3.1"));
  EXPECT_THAT(run.attempts(completed, 3), ElementsAre("3.1"));
}

TEST(Recovery, RejectsARerunAndItsStatisticsWhenOnlyTheCompletionReportWasLost) {
  const QueryRun run =
      simulate(orders({"cluster.workers=8"}),
               {{FaultKind::crash, after(coordinator_scope("task 3 / heartbeat"), "task.poll"),
                 "worker-3"}});
  expect_clean_success(run);
  EXPECT_THAT(run.attempts(accepted, 3), ElementsAre("3.0"));
  EXPECT_THAT(run.attempts(rejected, 3), ElementsAre("3.1"));
}

TEST(Recovery, RewindsALifespanWhileDiscoveryIsStillRunning) {
  const QueryRun run = simulate(orders({"knobs.store.list_page=1", "knobs.discovery.pause=4s"}),
                                {crash_while_reading(0)});
  expect_clean_success(run);
  EXPECT_TRUE(run.hit("rewind during discovery"));
  EXPECT_THAT(run.attempts(accepted, 0), ElementsAre("0.1"));
}

TEST(Recovery, GoesOnWhenTheRemovalOfASourceOvertakesItsAddition) {
  const QueryRun run = simulate(
      orders(),
      {{.kind = FaultKind::delay,
        .at = before(coordinator_scope("add task 1"), "exchange.add_source"),
        .until = {1s}},
       {FaultKind::restart, after(coordinator_scope("task 1"), "task.update"), "worker-1", {1ms}},
       {.kind = FaultKind::delay,
        .at = before(coordinator_scope("task 1 / heartbeat"), "task.poll"),
        .until = {500ms}}});
  expect_clean_success(run);
  EXPECT_TRUE(run.hit("source removal overtook addition"));
}

TEST(Recovery, ASurvivorThatNeverHadALifespanTakesOver) {
  const QueryRun run =
      simulate(orders({"cluster.workers=2", "tables.orders.buckets=1"}), {crash_while_reading(0)});
  expect_clean_success(run);
  EXPECT_THAT(run.attempts(accepted, 0), ElementsAre("0.1"));
}

TEST(Recovery, TheOnlyWorkerRestartsAndRejoinsBeforeAnyTimeOut) {
  const QueryRun run = simulate(
      orders({"cluster.workers=1"}),
      {{.kind = FaultKind::restart, .at = after(attempt_scope(0, 0), "s3.get"), .until = {1s}}});
  expect_clean_success(run);
  EXPECT_TRUE(run.hit("worker rejoined"));
  EXPECT_LT(run.outcome.simulated_time, 30s);
}

TEST(Recovery, AbortsWhenTheOnlyWorkerStaysDown) {
  const QueryRun run = simulate(orders({"cluster.workers=1"}), {crash_while_reading(0)});
  EXPECT_THAT(run.endings(), ElementsAre("aborted: every worker is lost, and none came back"));
  EXPECT_THAT(run.violations(), IsEmpty());
}

TEST(Recovery, LosesNoMoreTasksThanTheSettingAllows) {
  const faults::Plan two_crashes{crash_while_reading(0), crash_while_reading(1)};
  const QueryRun strict = simulate(orders(), two_crashes);
  EXPECT_THAT(strict.endings(), ElementsAre(HasSubstr("max_failed_task_percentage allows only 1")));
  EXPECT_THAT(strict.violations(), IsEmpty());
  expect_clean_success(simulate(orders({"settings.max_failed_task_percentage=0.6"}), two_crashes));
}

TEST(Recovery, CanBeTurnedOff) {
  const QueryRun run =
      simulate(orders({"settings.recoverable_grouped_execution=false"}), {crash_while_reading(0)});
  EXPECT_THAT(run.endings(), ElementsAre(HasSubstr("recovery is off")));
  EXPECT_THAT(run.violations(), IsEmpty());
}

TEST(Recovery, AZombieWritesAfterTheCommitAndNobodySeesIt) {
  const QueryRun run =
      simulate(orders(), {{FaultKind::pause, before(attempt_scope(2, 0), "s3.create_upload")}});
  expect_clean_success(run);
  EXPECT_TRUE(run.hit("zombie wrote after job commit"));
}

TEST(Recovery, WorkSpeedsUpWhenASlowHostRecovers) {
  expect_clean_success(
      simulate(orders({"knobs.cpu.per_row=1ms"}), {{.kind = FaultKind::slow_host,
                                                    .at = after(attempt_scope(0, 0), "s3.get"),
                                                    .until = {20s},
                                                    .factor = 10'000}}));
}

TEST(Cancellation, AbortsTheJobUnlessItsCommitHasBegun) {
  const QueryRun early =
      simulate(orders(), {{FaultKind::cancel, after(attempt_scope(2, 0), "s3.create_upload")}});
  EXPECT_THAT(early.endings(), ElementsAre("aborted: the job was cancelled by its user"));
  EXPECT_THAT(early.violations(), IsEmpty());
  expect_clean_success(
      simulate(orders(), {{FaultKind::cancel, before(coordinator_scope("commit"), "s3.put")}}));
}

}  // namespace
}  // namespace revenant::testing
