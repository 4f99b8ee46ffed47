#include <csignal>

#include <gmock/gmock.h>

#include "faults/plan/case_file.h"
#include "scenarios/runner/isolation.h"
#include "scenarios/runner/replay.h"
#include "scenarios/runner/searches.h"
#include "scenarios/runner/triage.h"
#include "tests/support/bank.h"
#include "tests/support/matchers.h"

namespace revenant::testing {

// Sweeps, searches, the shrinker and replay know only a Workload.
namespace {

reports::Summary swept_and_shrunk(const Deposits& workload,
                                  std::chrono::microseconds hang_after = 1min) {
  reports::Summary summary =
      scenarios::sweep(workload, {.seeds = {1, 6}, .jobs = 2, .hang_after = hang_after});
  scenarios::triage(
      summary,
      [&](const std::string& /*scenario*/) { return std::make_shared<faults::NoInput>(workload); },
      {.hang_after = hang_after});
  return summary;
}

faults::CaseFile case_in(const reports::Evidence& evidence) {
  const faults::JsonDocument document("case.json", evidence.case_text);
  return faults::read_case(faults::JsonValue(document), {});
}

TEST(OwnProtocol, ASweepClearsTheSoundOne) {
  const auto summary =
      scenarios::sweep(Deposits(Deposits::checks_receipts), {.seeds = {1, 500}, .jobs = 2});
  EXPECT_EQ(summary.runs, 500);
  EXPECT_THAT(summary.findings, IsEmpty());
  EXPECT_EQ(summary.broken_runs, 0);
  for (const char* kind : {"drop", "duplicate", "pause"})
    EXPECT_GT(summary.runs_by_fault.at(kind), 20) << kind;
}

TEST(OwnProtocol, ASweepConvictsTheFlawedOneAndItsShrunkCaseReplays) {
  const Deposits workload(Deposits::credits_every_request);
  const faults::CaseFile stored =
      case_in(swept_and_shrunk(workload).findings.at("credited-once").evidence);
  EXPECT_EQ(stored.run.plan->size(), 1);
  const scenarios::ReplayResult replayed =
      scenarios::replay(workload, {.seed = stored.run.seed, .stored = stored.run});
  EXPECT_EQ(faults::format_digest(replayed.summary.digest), stored.digest);
  EXPECT_EQ(replayed.headline, "credited-once");
  EXPECT_THAT(replayed.story,
              Contains(::testing::Field(&reports::StoryLine::text, StartsWith("FAULT"))));
  EXPECT_THAT(replayed.story,
              Contains(::testing::Field(&reports::StoryLine::text, "credits receipt 3")));
}

TEST(OwnProtocol, AnAssertionACrashAndAHangEachGetAOneFaultCase) {
  const std::map<std::string, void (*)()> mishaps{
      {"assertion", [] { sim::check(false, "no receipt comes twice"); }},
      {"crash", [] { std::raise(SIGKILL); }},
      {"hang", [] {
         for (const volatile bool again = true; again;) {
         }
       }}};
  for (const auto& entry : mishaps) {
    const Deposits workload(
        [&](sim::Process& process, const std::vector<int>& ledger, int receipt) {
          if (!Deposits::checks_receipts(process, ledger, receipt)) entry.second();
          return true;
        });
    const auto hang_after = entry.first == "hang" ? 500ms : 60'000ms;
    const faults::CaseFile stored =
        case_in(swept_and_shrunk(workload, hang_after).run_errors.at(0).evidence);
    EXPECT_EQ(stored.property, entry.first);
    EXPECT_EQ(stored.run.plan->size(), 1) << entry.first;
    EXPECT_EQ(stored.shrinkage.value().minimality, faults::Minimality::passes) << entry.first;
    EXPECT_THAT(
        scenarios::probe({std::make_shared<faults::NoInput>(workload), stored.run}, hang_after)
            .failures,
        ElementsAre(::testing::Key(entry.first)));
  }
}

TEST(OwnProtocol, ACrashWithoutFaultsGetsACaseWithoutThem) {
  const Deposits workload(
      [](sim::Process&, const std::vector<int>&, int) { return std::raise(SIGKILL) == 0; });
  const faults::CaseFile stored = case_in(swept_and_shrunk(workload).run_errors.at(0).evidence);
  EXPECT_THAT(*stored.run.plan, IsEmpty());
  EXPECT_TRUE(stored.shrinkage);
}

TEST(OwnProtocol, TheSearchClearsTheSoundOneAtTwoFaultsAndConvictsTheFlawedOneAtOne) {
  const auto sound = scenarios::explore(Deposits(Deposits::checks_receipts), {.faults = 2}, {});
  EXPECT_TRUE(sound.coverage.is_complete());
  EXPECT_GT(sound.coverage.depths.at(1).placements, 10 * sound.coverage.depths.at(0).placements);
  EXPECT_THAT(sound.summary.findings, IsEmpty());
  EXPECT_TRUE(scenarios::explore(Deposits(Deposits::credits_every_request), {}, {})
                  .summary.findings.contains("credited-once"));
}

TEST(OwnProtocol, ASearchInWhichARunCrashesIsNotComplete) {
  const Deposits workload([](sim::Process& process, const std::vector<int>& ledger, int receipt) {
    return Deposits::checks_receipts(process, ledger, receipt) || std::raise(SIGKILL) == 0;
  });
  const auto [summary, coverage] = scenarios::explore(workload, {}, {});
  EXPECT_FALSE(coverage.is_complete());
  EXPECT_EQ(summary.run_errors.at(0).evidence.faults(), 1);
}

TEST(OwnProtocol, AStuckRunBreaksLiveAndSaysWhoWaitsForWhom) {
  const auto never_answers = [](sim::Process& process, const std::vector<int>&, int) {
    sim::Signal never;
    process.wait(never, "a teller", [] { return false; });
    return false;
  };
  const faults::Run run =
      Deposits(never_answers, 100h)
          .run({.seed = sim::Seed{1}, .plan = faults::Plan{}}, sim::Recording::brief);
  ASSERT_EQ(run.outcome.violations.size(), 1);
  EXPECT_EQ(run.outcome.violations[0].property, "live");
  EXPECT_THAT(run.outcome.violations[0].message,
              AllOf(HasSubstr("had not ended at 10.000s"),
                    HasSubstr("customer waits for deposit from bank"),
                    HasSubstr("bank waits for a teller")));
}

}  // namespace
}  // namespace revenant::testing
