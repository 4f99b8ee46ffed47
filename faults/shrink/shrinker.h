#pragma once

#include <functional>
#include <memory>

#include "faults/plan/shrinkage.h"
#include "faults/workload/input.h"
#include "faults/workload/verdict.h"

namespace revenant::faults {

/// A case with its whole plan, and the input on which it runs.
struct Reproducer {
  std::shared_ptr<const Input> input;
  Case run;
};

inline constexpr std::uint64_t kUsualShrinkRuns = 2000;

struct ShrinkOptions {
  /// Runs a reproducer and survives whatever that does. No failures if its input is refused.
  std::function<Verdict(const Reproducer&)> probe;
  std::uint64_t most_runs = kUsualShrinkRuns;
  std::function<bool()> interrupted = [] { return false; };
};

struct Shrunk {
  Reproducer reproducer;  ///< Its input has a text, if the original's had.
  Verdict verdict;
  Shrinkage shrinkage;
};

/// Makes `failing` as small as it can while `symptom` stays: first its faults, then the swarm's
/// choices, then the input, and all again until nothing gives. It then moves faults that depend on
/// timing to where they do not, and ends with a run without each. None if `failing` does not show
/// the symptom.
[[nodiscard]] std::optional<Shrunk> shrink(const Reproducer& failing, const Symptom& symptom,
                                           const ShrinkOptions& options);

}  // namespace revenant::faults
