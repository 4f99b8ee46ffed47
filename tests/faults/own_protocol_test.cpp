// Sweeps and replay know only a Workload. This one uses nothing of the engine or the model.

#include "faults/plan/case_file.h"
#include "faults/search/simulated_workload.h"
#include "scenarios/runner/replay.h"
#include "scenarios/runner/sweep.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

struct Deposit {
  static constexpr sim::Operation kOperation{"deposit", sim::Operation::kWrites};
  using Reply = sim::Done;
  int receipt = 0;
};

enum class Bank : std::uint8_t { credits_every_request, checks_receipts, never_answers };

/// A customer makes three deposits, and repeats each until the bank answers.
class Deposits final : public faults::SimulatedWorkload {
 public:
  explicit Deposits(Bank bank)
      : SimulatedWorkload({},
                          {.fault_kinds = {faults::FaultKind::drop, faults::FaultKind::duplicate,
                                           faults::FaultKind::pause},
                           .properties = {"credited-once", "live"}}),
        bank_(bank) {}

 private:
  [[nodiscard]] faults::Terrain terrain(const sim::KnobValues& /*knobs*/) const override {
    return {.victims = {{"bank"}}, .longest_timeout = 1s};
  }

  [[nodiscard]] sim::Outcome perform(faults::Trial& trial) const override {
    const auto ledger = std::make_shared<std::vector<int>>();
    const sim::HostId bank =
        trial.world()
            .add_host(
                {"bank", "bank", [=, this](sim::Process& process) { serve(process, *ledger); }})
            .id();
    trial.play(trial.world().add_host({"customer", "customer"}), [&](sim::Process& process) {
      for (int receipt = 1; receipt <= 3;) {
        if (process.call(bank, Deposit{receipt}, bank_ == Bank::never_answers ? 100h : 1s))
          ++receipt;
      }
    });
    trial.drain();
    sim::Outcome outcome = trial.conclude();
    outcome.jobs_succeeded = 1;
    if (ledger->size() > 3)
      outcome.violations.push_back({"credited-once", "a deposit was credited twice"});
    return outcome;
  }

  void serve(sim::Process& process, std::vector<int>& ledger) const {
    process.serve<Deposit>([this, &process, &ledger](const Deposit& deposit) {
      sim::Signal never;
      process.wait(never, "a teller", [&] { return bank_ != Bank::never_answers; });
      if (bank_ == Bank::credits_every_request ||
          std::count(ledger.begin(), ledger.end(), deposit.receipt) == 0) {
        ledger.push_back(deposit.receipt);
        process.say("credits receipt " + std::to_string(deposit.receipt));
      }
      return sim::Done{};
    });
  }

  Bank bank_;
};

TEST(OwnProtocol, ASweepClearsTheSoundOne) {
  const auto summary =
      scenarios::sweep(Deposits(Bank::checks_receipts), {.seeds = {1, 500}, .jobs = 2});
  EXPECT_EQ(summary.runs, 500);
  EXPECT_THAT(summary.findings, IsEmpty());
  EXPECT_EQ(summary.broken_runs, 0);
  for (const char* kind : {"drop", "duplicate", "pause"})
    EXPECT_GT(summary.runs_by_fault.at(kind), 20) << kind;
}

TEST(OwnProtocol, ASweepConvictsTheFlawedOneAndItsCaseReplays) {
  const Deposits workload(Bank::credits_every_request);
  const auto summary = scenarios::sweep(workload, {.seeds = {1, 100}});
  ASSERT_TRUE(summary.findings.contains("credited-once"));

  const faults::JsonDocument document("case.json", summary.findings.at("credited-once").case_text);
  const faults::CaseFile stored = faults::read_case(faults::JsonValue(document), {});
  const scenarios::Parcel replayed =
      scenarios::replay(workload, {.seed = stored.run.seed, .stored = stored.run});
  EXPECT_EQ(faults::format_digest(replayed.summary.digest), stored.digest);
  EXPECT_EQ(replayed.headline, "credited-once");
  EXPECT_THAT(replayed.story,
              Contains(::testing::Field(&reports::StoryLine::text, StartsWith("FAULT"))));
  EXPECT_THAT(replayed.story,
              Contains(::testing::Field(&reports::StoryLine::text, "credits receipt 3")));
}

TEST(OwnProtocol, AStuckRunBreaksLiveAndSaysWhoWaitsForWhom) {
  const Deposits workload(Bank::never_answers);
  const faults::Run run =
      workload.run({.seed = sim::Seed{1}, .plan = faults::Plan{}}, sim::Recording::brief);
  ASSERT_EQ(run.outcome.violations.size(), 1);
  EXPECT_EQ(run.outcome.violations[0].property, "live");
  EXPECT_THAT(run.outcome.violations[0].message,
              AllOf(HasSubstr("had not ended at 10.000s"),
                    HasSubstr("customer waits for deposit from bank"),
                    HasSubstr("bank waits for a teller")));
}

}  // namespace
}  // namespace revenant::testing
