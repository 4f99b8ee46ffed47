#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "faults/inject/calibration.h"
#include "faults/inject/swarm_config.h"
#include "faults/inject/tolerance_budget.h"
#include "faults/plan/executor.h"
#include "sim/kernel/random.h"

namespace revenant::faults {

/// Generates a plan for the `swarm` and `tolerable` profiles. Each decision hashes the name of
/// its point. A kind's faults are shared out by operation and not by call, so a step that happens
/// once, such as a commit, is hit at least as often as all the reads together.
class RandomInjector final : public FaultGenerator {
 public:
  RandomInjector(sim::World& world, SwarmConfig swarm, const FaultSurface& fault_surface,
                 const Calibration& calibration);

  std::optional<Fault> propose(const sim::FaultPoint& point) override;
  bool ends_wait(const sim::FaultPoint& point, std::uint64_t wait, sim::Duration waited) override;

 private:
  /// For each moment, the chance out of 2^32 that any fault rate strikes there.
  struct Odds {
    const sim::Operation* operation;
    std::array<std::uint64_t, 3> total;
  };

  /// Where a fault of `SwarmConfig::must_strike` goes.
  struct Aim {
    FaultRate fault_rate;
    const sim::Operation* operation = nullptr;
    sim::Moment moment{};
    std::uint64_t calls_to_skip = 0;
  };

  void take_aim();
  std::optional<Fault> draw_fault(const sim::FaultPoint& point);
  [[nodiscard]] std::uint64_t chance(std::size_t fault_rate, const sim::Operation& operation,
                                     sim::Moment moment) const;
  [[nodiscard]] const Odds& odds_of(const sim::Operation& operation);
  std::optional<Fault> make_fault(FaultRate& fault_rate, const sim::FaultPoint& point,
                                  sim::Random& random);
  [[nodiscard]] const sim::Host* choose_victim(const sim::FaultPoint& point, sim::Random& random);

  sim::World& world_;
  SwarmConfig swarm_;
  const FaultSurface& fault_surface_;
  const Calibration& calibration_;
  sim::Random strikes_;
  sim::Random releases_;
  std::vector<std::uint64_t> shares_;  ///< For each fault rate, the weight of all that it can hit.
  std::vector<Odds> odds_;
  std::optional<Aim> aim_;
  ToleranceBudget budget_{fault_surface_.tolerance};
};

}  // namespace revenant::faults
