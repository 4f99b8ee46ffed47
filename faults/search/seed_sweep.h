#pragma once

#include "faults/search/shard.h"
#include "faults/search/strategy.h"

namespace revenant::faults {

struct SeedRange {
  std::uint64_t first = 1;
  std::uint64_t count = 0;
};

/// The strategy of `run` and `fuzz`: each seed once, with the case that it stands for.
template <class Feedback = std::monostate>
class SeedSweep : public Strategy<Feedback> {
 public:
  explicit SeedSweep(SeedRange seeds, Shard shard = {}) : seeds_(seeds), shard_(shard) {}

  [[nodiscard]] std::optional<Round> next_round() override {
    if (std::exchange(has_begun_, true)) return std::nullopt;
    return Round{.runs = seeds_.count, .is_whole_search = true};
  }

  [[nodiscard]] std::optional<Proposal> propose(std::uint64_t position) const override {
    if (!shard_.owns(position)) return std::nullopt;
    const std::uint64_t seed = seeds_.first + position;
    return Proposal{sim::Seed{seed}, seed, position % kRerunEvery == 0};
  }

 private:
  SeedRange seeds_;
  Shard shard_;
  bool has_begun_ = false;
};

}  // namespace revenant::faults
