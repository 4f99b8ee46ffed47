#pragma once

#include <cstdint>

#include "faults/search/seed_sweep.h"
#include "faults/workload/verdict.h"

namespace revenant::faults {

/// Variation `number`, from 1, of a case whose own run gave `verdict`. Each has other latencies;
/// some also have another schedule, a fault moved by a few points, or a wait of another length. A
/// fault that the case missed is aimed at a like point.
[[nodiscard]] Case variation_of(const Case& original, const Verdict& verdict, std::uint64_t number);

/// The strategy of `--nearby`: so many variations of one case. Its feedback says, of a run that
/// broke nothing, whether a fault of its plan never struck.
class NearbySearch final : public SeedSweep<std::optional<bool>> {
 public:
  NearbySearch(Case original, Verdict verdict, std::uint64_t variations)
      : SeedSweep({1, variations}), original_(std::move(original)), verdict_(std::move(verdict)) {}

  [[nodiscard]] std::optional<Proposal> propose(std::uint64_t position) const override {
    return Proposal{original_.seed, position + 1, false,
                    variation_of(original_, verdict_, position + 1)};
  }

  [[nodiscard]] std::optional<bool> examine(std::uint64_t /*position*/,
                                            const Run& run) const override {
    return run.outcome.violations.empty() ? std::optional(!run.unreached.empty()) : std::nullopt;
  }

  void observe(Results results) override {
    for (const auto& [position, is_stale] : results) {
      if (is_stale) ++(*is_stale ? stale : passed);
    }
  }

  std::uint64_t passed = 0;
  std::uint64_t stale = 0;

 private:
  Case original_;
  Verdict verdict_;
};

}  // namespace revenant::faults
