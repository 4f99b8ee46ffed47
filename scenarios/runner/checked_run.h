#pragma once

#include <optional>

#include "faults/workload/workload.h"
#include "reports/results/summary.h"

namespace revenant::scenarios {

/// One run in this many, from the first on, is made twice to check determinism.
inline constexpr std::uint64_t kRerunEvery = 50;

/// The kind of breakage of a run that then gave another digest.
inline constexpr const char* kNondeterminism = "nondeterminism";

struct RunOrder {
  sim::Seed seed{};
  std::uint64_t rank = 0;  ///< See `reports::Evidence`.
  bool twice = false;      ///< Run it again from its own case, which must give the same digest.
  std::optional<faults::Case> given{};  ///< If absent, the case that the seed stands for.
  bool in_full = false;                 ///< A run that is made twice is always recorded in full.
  faults::Watch watch{};
};

/// Makes a run and adds it to `summary`. If the digests differ or an exception escapes, it adds a
/// breakage and returns nothing.
std::optional<faults::Run> run_checked(const faults::Workload& workload, const RunOrder& order,
                                       reports::Summary& summary);

}  // namespace revenant::scenarios
