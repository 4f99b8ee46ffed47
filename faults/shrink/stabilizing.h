#pragma once

#include "faults/shrink/shrinker.h"

namespace revenant::faults {

struct Stabilized {
  Reproducer reproducer;
  Verdict verdict;
  std::optional<std::uint64_t> timings;  ///< See `Shrinkage`. None if there were too few runs.
};

/// A case that wins a race by luck would pass after any change of timing. This measures how much
/// luck `reproducer` needs, and if it `may_move`, looks for points at which its faults need less.
/// `verdict` is that of its own run.
[[nodiscard]] Stabilized stabilize_faults(const Reproducer& reproducer, const Verdict& verdict,
                                          bool may_move,
                                          const std::function<bool(const Verdict&)>& fails_alike,
                                          const ShrinkOptions& options);

}  // namespace revenant::faults
