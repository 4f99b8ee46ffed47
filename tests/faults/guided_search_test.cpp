#include <csignal>

#include "faults/inject/tolerance_budget.h"
#include "scenarios/runner/episodes.h"
#include "scenarios/runner/isolation.h"
#include "tests/support/bank.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

using faults::FaultKind;

reports::Summary guided(const Deposits& workload, std::uint64_t runs, std::uint64_t episode) {
  const faults::ScenarioSupply supply{
      [&](const std::string& /*scenario*/) { return faults::NoInput(workload).build(); }};
  return scenarios::run_episodes(supply, {episode}, {.seeds = {1, runs}, .jobs = 2}).summary;
}

TEST(GuidedSearch, ClearsACorrectProtocolAndCountsWhatItHasSeen) {
  const reports::Summary summary = guided(Deposits(Deposits::checks_receipts), 600, 250);
  EXPECT_EQ(summary.runs, 600);
  EXPECT_THAT(summary.findings, IsEmpty());
  EXPECT_EQ(summary.broken_runs, 0);
  EXPECT_THAT(summary.runs_missing, IsEmpty());
  EXPECT_GT(summary.reach.discovery.steps(), 2);
}

TEST(GuidedSearch, RecoversTheCaseOfARunThatCrashesItsProcess) {
  const Deposits workload(
      [](sim::Process& /*process*/, const std::vector<int>& ledger, int receipt) {
        if (std::ranges::count(ledger, receipt) > 1) {
          std::signal(SIGSEGV, SIG_DFL);
          std::raise(SIGSEGV);
        }
        return true;
      });
  const reports::Summary summary = guided(workload, 400, 400);
  const reports::RunError& crash = summary.run_errors.at(0);
  EXPECT_EQ(crash.kind, "crash");
  EXPECT_EQ(summary.runs, raw(crash.seed));
  const auto input = std::make_shared<faults::NoInput>(workload);
  const faults::Case run =
      crash.evidence.run ? *crash.evidence.run : scenarios::recover_case(*input, crash.seed, 1min);
  EXPECT_TRUE(scenarios::probe({input, run}, 1min).failures.contains("crash"));
}

TEST(GuidedSearch, AnOutageWhoseEndNeverComesStaysAnOutage) {
  const scenarios::QueryWorkload workload(orders());
  faults::Case run = workload.choose_without_faults(sim::Seed{1});
  run.calm = sim::Instant{10min};
  run.plan = {{FaultKind::error_before,
               {"job 1 / unit 0 / attempt 0", "s3.get"},
               "",
               {.at = faults::PointName{"never", "s3.get"}}},
              {FaultKind::crash, {"never", "s3.get"}}};
  reports::Summary summary;
  const auto made = scenarios::run_checked(
      workload, {.twice = true, .given = run, .is_tentative = true}, summary);
  ASSERT_TRUE(made) << summary.run_errors.at(0).message;
  EXPECT_EQ(made->plan().size(), 1);
}

TEST(ToleranceBudget, AllowsOnlyWhatTheProfilePromises) {
  faults::FaultSurface surface;
  surface.tolerance = {"worker", "coordinator", 1, {"job 2"}, 1};
  const auto allows = [&](faults::Plan plan) {
    return is_allowed({.profile = faults::Profile::tolerable, .plan = std::move(plan)}, surface);
  };
  const faults::Fault crash{FaultKind::crash, {"job 2 / unit 0"}};
  const faults::Fault error{FaultKind::error_before, {"job 1"}};
  EXPECT_TRUE(allows({crash, error, {FaultKind::delay, {"job 2"}, "", {1s}}}));
  EXPECT_FALSE(allows({crash, crash}));
  EXPECT_FALSE(allows({error, error}));
  EXPECT_FALSE(allows({{FaultKind::crash, {"job 20"}}}));
  EXPECT_FALSE(allows({{FaultKind::drop, {"job 1"}}}));
  EXPECT_FALSE(allows({{FaultKind::delay, {"job 1"}}}));
  EXPECT_FALSE(allows({{FaultKind::delay, {"job 1"}, "", {2s}}}));
  EXPECT_FALSE(allows({{FaultKind::error_before, {"job 1"}, "", {1s}}}));
  EXPECT_FALSE(allows({{FaultKind::pause, {"job 2"}, "", {}, faults::Burst{}}}));
  EXPECT_FALSE(allows({{.kind = FaultKind::partition, .at = {"job 2"}, .peers = "store"}}));
}

}  // namespace
}  // namespace revenant::testing
