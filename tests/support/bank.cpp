#include "tests/support/bank.h"

#include <algorithm>

namespace revenant::testing {
namespace {

struct Deposit {
  static constexpr sim::Operation kOperation{"deposit", sim::Operation::kWrites};
  using Reply = sim::Done;
  int receipt = 0;
};

}  // namespace

Deposits::Deposits(Teller teller, sim::Duration max_wait)
    : SimulatedWorkload({}, {.fault_kinds = {faults::FaultKind::drop, faults::FaultKind::duplicate,
                                             faults::FaultKind::pause},
                             .properties = {"credited-once", "live"}}),
      teller_(std::move(teller)),
      max_wait_(max_wait) {}

bool Deposits::checks_receipts(sim::Process& /*process*/, const std::vector<int>& ledger,
                               int receipt) {
  return std::count(ledger.begin(), ledger.end(), receipt) == 0;
}

faults::FaultSurface Deposits::fault_surface(const sim::KnobValues& /*knobs*/) const {
  return {.victims = {{"bank"}}, .longest_timeout = std::chrono::seconds(1)};
}

properties::Outcome Deposits::perform(faults::Trial& trial) const {
  const auto ledger = std::make_shared<std::vector<int>>();
  const auto serve = [this, ledger](sim::Process& process) {
    process.serve<Deposit>([this, &process, ledger](const Deposit& deposit) {
      if (teller_(process, *ledger, deposit.receipt)) {
        ledger->push_back(deposit.receipt);
        process.say("credits receipt " + std::to_string(deposit.receipt));
      }
      return sim::Done{};
    });
  };
  const sim::HostId bank = trial.world().add_host({"bank", "bank", serve}).id();
  trial.play(trial.world().add_host({"customer", "customer"}), [&](sim::Process& process) {
    for (int receipt = 1; receipt <= 3;) {
      if (process.call(bank, Deposit{receipt}, max_wait_)) ++receipt;
    }
  });
  trial.drain();
  properties::Outcome outcome = trial.conclude();
  outcome.jobs_succeeded = 1;
  if (ledger->size() > 3)
    outcome.violations.push_back({"credited-once", "a deposit was credited twice"});
  return outcome;
}

}  // namespace revenant::testing
