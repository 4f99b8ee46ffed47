#include <csignal>

#include "faults/workload/simulated_workload.h"
#include "reports/results/report.h"
#include "scenarios/runner/replay.h"
#include "scenarios/runner/searches.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

constexpr sim::Seed kBadSeed{101};

/// Runs `mischief` in seed 101, and does next to nothing in the others.
class Mischief final : public faults::SimulatedWorkload {
 public:
  explicit Mischief(faults::Trial::Program mischief)
      : SimulatedWorkload({faults::Profile::none}, {}), mischief_(std::move(mischief)) {}

 private:
  [[nodiscard]] faults::FaultSurface fault_surface(
      const sim::KnobValues& /*knobs*/) const override {
    return {};
  }

  [[nodiscard]] properties::Outcome perform(faults::Trial& trial) const override {
    trial.play(trial.world().add_host({"host", "host"}), [&](sim::Process& process) {
      process.say("begins");
      if (trial.chosen().seed == kBadSeed) mischief_(process);
    });
    properties::Outcome outcome = trial.conclude();
    outcome.jobs_succeeded = 1;
    return outcome;
  }

  faults::Trial::Program mischief_;
};

/// Expects that a sweep gets past the bad seed, and that a replay agrees about it.
reports::RunError run_error_from(faults::Trial::Program mischief,
                                 std::chrono::microseconds hang_after = 1min) {
  const Mischief workload(std::move(mischief));
  const reports::Summary summary =
      scenarios::sweep(workload, {.seeds = {1, 300}, .jobs = 2, .hang_after = hang_after});
  EXPECT_EQ(summary.runs, 300);
  EXPECT_EQ(summary.jobs_succeeded, 299);
  EXPECT_EQ(reports::Report{summary}.exit_status(), reports::ExitStatus::broken);
  reports::RunError run_error = summary.run_errors.at(0);
  EXPECT_EQ(run_error.seed, kBadSeed);
  EXPECT_EQ(scenarios::replay(workload, {.seed = kBadSeed, .hang_after = hang_after})
                .summary.run_errors.at(0)
                .kind,
            run_error.kind);
  return run_error;
}

TEST(Runner, ReportsASegfaultWithItsSeedAndGoesOn) {
  const auto run_error = run_error_from([](sim::Process&) {
    std::signal(SIGSEGV, SIG_DFL);
    std::raise(SIGSEGV);
  });
  EXPECT_EQ(run_error.kind, "crash");
  EXPECT_THAT(run_error.message, HasSubstr("SIGSEGV"));
}

TEST(Runner, AStackOverflowHitsTheGuardPage) {
  const auto run_error = run_error_from([](sim::Process&) {
    std::signal(SIGSEGV, SIG_DFL);
    const std::function<int(int)> descend = [&](int depth) {
      return depth == 0 ? 0 : 1 + descend(depth - 1);
    };
    descend(100'000);
  });
  EXPECT_THAT(run_error.message, HasSubstr("SIGSEGV"));
}

TEST(Runner, ReportsAnEndlessLoopWithItsSeedAndGoesOn) {
  const auto loop = [](sim::Process&) {
    for (const volatile bool again = true; again;) {
    }
  };
  EXPECT_EQ(run_error_from(loop, 2s).kind, "hang");
}

TEST(Runner, AFrequentRunErrorDoesNotHideARareOne) {
  reports::Summary summary;
  for (std::uint64_t seed = 1; seed <= 40; ++seed)
    summary.add({sim::Seed{seed},
                 seed == 30 ? "crash" : "assertion",
                 "at " + std::to_string(seed),
                 {seed}});
  ASSERT_EQ(summary.run_errors.size(), 10);
  EXPECT_EQ(summary.run_errors[8].seed, sim::Seed{9});
  EXPECT_EQ(summary.run_errors[9].kind, "crash");
}

TEST(Runner, ReportsAFailedAssertion) {
  EXPECT_THAT(run_error_from([](sim::Process&) { sim::check(false, "the books balance"); }).message,
              HasSubstr("the books balance"));
}

TEST(Runner, ShowsTheFirstEventInWhichARerunDiffers) {
  int visits = 0;
  const auto run_error = run_error_from(
      [&](sim::Process& process) { process.say("visit " + std::to_string(++visits)); });
  EXPECT_EQ(run_error.kind, "nondeterminism");
  EXPECT_EQ(run_error.message,
            "two runs differ from event 2 on\nfirst:  0.000000s  host  visit 1\nsecond: 0.000000s  "
            "host  visit 2");
}

}  // namespace
}  // namespace revenant::testing
