#pragma once

#include <map>
#include <string>
#include <vector>

#include "faults/search/shard.h"
#include "reports/results/summary.h"

namespace revenant::reports {

/// All that decides a sweep's result, by name: "build", "seeds" and so on. Only parts of the same
/// sweep can be joined.
using SweepIdentity = std::map<std::string, std::string>;

/// What a shard's report must have, beside its summary, to be merged.
struct ShardInfo {
  faults::Shard shard;
  SweepIdentity identity;
  std::vector<std::string> notes{};    ///< Those that say nothing of this shard alone.
  std::vector<RunError> run_errors{};  ///< As they were before any was shrunk.
  std::string hang_after{};
  bool needs_consent = false;
  std::string executable{};  ///< A hash. Two builds of one commit can differ, so it only warns.
};

}  // namespace revenant::reports
