#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <revenant/registry.h>

namespace revenant {

/// What `revenant run` would be told.
struct Sweep {
  /// The path of a scenario, or its text if that starts with "{". A case's path is replayed.
  std::string scenario;
  std::uint64_t seeds = 100;       ///< From 1 on.
  std::vector<std::string> set{};  ///< Each is KEY=VALUE.
  std::string out = "revenant-out";
  std::string rerun_arguments{};  ///< For the report: what makes this program make this call again.
  bool verbose = false;           ///< As `--verbose`: the report also counts the faults and probes.
};

struct SweepResult {
  int status = 0;  ///< As the exit status of `revenant`: 0 if all is as expected.
  std::string report;
  std::vector<std::string> violated;  ///< The properties that some run broke.
};

/// Runs the seeds in forked processes, and shrinks and saves each failure. Call it while your
/// process has one thread.
///
/// With REVENANT_SEED=S in the environment it runs only that seed, and with REVENANT_CASE=FILE it
/// replays that case.
[[nodiscard]] SweepResult sweep(const Sweep& request, const Registry& registry = {});

}  // namespace revenant
