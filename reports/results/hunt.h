#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reports/results/summary.h"
#include "sim/hooks/bug.h"

namespace revenant::reports {

/// How the search for one planted bug went.
struct HuntResult {
  const sim::BugSpec* bug = nullptr;
  bool found = false;
  std::uint64_t runs = 0;  ///< Up to the first that broke its property; or all that were made.
  std::uint64_t seed = 0;  ///< Of that run.
  std::size_t faults = 0;  ///< In its case.
  std::string message{};
  std::string case_path{};
  std::optional<RunError> run_error{};  ///< One of `runs` that gave no verdict.
};

struct Hunt {
  std::string build;
  std::uint64_t first_seed = 1;
  std::uint64_t most_runs = 0;  ///< For each bug.
  std::vector<HuntResult> results{};
  bool interrupted = false;
};

}  // namespace revenant::reports
