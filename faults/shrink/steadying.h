#pragma once

#include "faults/shrink/shrinker.h"

namespace revenant::faults {

struct Steadied {
  Specimen specimen;
  Verdict verdict;
  std::optional<std::uint64_t> timings;  ///< See `Shrinkage`. None if there were too few runs.
};

/// A case that wins a race by luck would pass after any change of timing. This measures how much
/// luck `specimen` needs, and if it `may_move`, looks for points at which its faults need less.
/// `verdict` is that of its own run.
[[nodiscard]] Steadied steady_faults(const Specimen& specimen, const Verdict& verdict,
                                     bool may_move,
                                     const std::function<bool(const Verdict&)>& fails_alike,
                                     const ShrinkOptions& options);

}  // namespace revenant::faults
