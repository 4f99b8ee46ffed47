#pragma once

#include <functional>
#include <vector>

#include "faults/workload/simulated_workload.h"

namespace revenant::testing {

/// A protocol that uses nothing of the engine or the model: a customer makes three deposits, and
/// repeats each until the bank answers.
class Deposits final : public faults::SimulatedWorkload {
 public:
  /// What the bank does with a request, given the receipts credited so far: true to credit it.
  using Teller = std::function<bool(sim::Process&, const std::vector<int>& ledger, int receipt)>;

  /// The customer waits for `max_wait` before each repeat.
  explicit Deposits(Teller teller, sim::Duration max_wait = std::chrono::seconds(1));

  static bool credits_every_request(sim::Process&, const std::vector<int>&, int) { return true; }
  static bool checks_receipts(sim::Process& process, const std::vector<int>& ledger, int receipt);

 private:
  [[nodiscard]] faults::FaultSurface fault_surface(const sim::KnobValues& knobs) const override;
  [[nodiscard]] properties::Outcome perform(faults::Trial& trial) const override;

  Teller teller_;
  sim::Duration max_wait_;
};

}  // namespace revenant::testing
