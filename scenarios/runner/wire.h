#pragma once

#include <map>
#include <string>
#include <vector>

#include "faults/search/explorer.h"
#include "faults/workload/verdict.h"
#include "reports/results/summary.h"
#include "reports/story/story.h"
#include "reports/study/run_sample.h"

namespace revenant::scenarios {

/// What a child process sends back. Both ends are the same program, so this is no stored format.
struct Parcel {
  reports::Summary summary{};
  std::string headline{};  ///< The property that `story` is about.
  reports::Story story{};
  std::vector<properties::Artifact> artifacts{};
  std::string refusal{};  ///< What is wrong with the request, if only the run could tell.
  faults::Verdict verdict{};
  std::optional<faults::Case> last_case{};
  reports::RunPortrait portrait{};
  std::string chrome_trace{};

  std::uint64_t errands_done = 0;
  std::uint64_t passed = 0;  ///< Runs in which every planned fault struck, and nothing broke.
  std::uint64_t stale = 0;   ///< Runs in which one did not, and nothing broke.
  std::map<std::uint64_t, std::vector<faults::Placement>> children{};  ///< By errand.
  std::map<std::uint64_t, reports::RunSample> samples{};               ///< By errand.

  /// Adds the summary and the results of errands.
  void merge(Parcel other);
};

[[nodiscard]] std::string pack(const Parcel& parcel);
[[nodiscard]] Parcel unpack(const std::string& bytes);

}  // namespace revenant::scenarios
