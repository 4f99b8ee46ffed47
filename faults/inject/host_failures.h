#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "faults/plan/executor.h"
#include "sim/kernel/random.h"

namespace revenant::faults {

/// How often hosts fail, as an operator would state it.
struct FailureRate {
  std::optional<sim::Duration> mtbf{};  ///< Of each host. None if they never fail.
  sim::Duration mean_repair = std::chrono::minutes(5);
  std::vector<std::string> roles{};
};

/// Generates a plan for the `mtbf` profile: each host fails as a Poisson process of its own, in
/// one of `kinds`. Since faults need a point, a failure strikes at the first that any host passes
/// once it is due.
class HostFailures final : public FaultGenerator {
 public:
  /// `rate` and `kinds` must outlive it.
  HostFailures(sim::World& world, const FailureRate& rate, const std::vector<FaultKind>& kinds)
      : world_(world), rate_(rate), kinds_(kinds) {}

  std::optional<Fault> propose(const sim::FaultPoint& point) override;
  bool ends_wait(const sim::FaultPoint& /*point*/, std::uint64_t /*wait*/,
                 sim::Duration /*waited*/) override {
    return false;
  }

 private:
  void plan_failure(sim::HostId host, sim::Instant sound_from);

  sim::World& world_;
  const FailureRate& rate_;
  const std::vector<FaultKind>& kinds_;
  std::vector<sim::Random> streams_;  ///< By host.
  std::set<std::pair<sim::Instant, sim::HostId>> due_;
};

}  // namespace revenant::faults
