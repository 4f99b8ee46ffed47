#pragma once

#include "faults/shrink/shrinker.h"
#include "scenarios/runner/searches.h"

namespace revenant::scenarios {

/// The input with the text that a failure's evidence has, or else the sweep's only one. It must not
/// run the code under test.
using Inputs = std::function<std::shared_ptr<const faults::Input>(const std::string& scenario)>;

struct TriageOptions {
  std::uint64_t shrink_runs = faults::kUsualShrinkRuns;  ///< For each failure; zero not to shrink.
  std::chrono::microseconds hang_after = std::chrono::minutes(1);
  std::string build{};
  std::function<bool()> interrupted = [] { return false; };
};

/// Completes the evidence of a sweep. Each finding gets a shrunk case and its story, and so does,
/// without a story, the first of each distinct assertion, crash and hang.
void triage(reports::Summary& summary, const Inputs& inputs, const TriageOptions& options);

}  // namespace revenant::scenarios
