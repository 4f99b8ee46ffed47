#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "faults/workload/workload.h"
#include "scenarios/conformance/client/exchange.h"
#include "sim/storage/stores.h"

namespace revenant::scenarios::conformance {

/// What a bucket holds.
struct BucketState {
  std::map<std::string, sim::Bytes> objects;
  std::set<s3::UploadName> uploads;
};

/// All that a run did to its S3.
struct StoreLog {
  std::vector<sim::StoredFile> initial_files;
  std::vector<Exchange> calls{};  ///< In the order of their effects, with the model's answers.
  BucketState end{};              ///< From the run's history, which its judges read too.

  /// Runs `chosen` in this process, so it must be known not to crash or hang.
  [[nodiscard]] static StoreLog record(const faults::Workload& workload, const faults::Case& chosen,
                                       std::span<const sim::StoredFile> initial_files);
};

}  // namespace revenant::scenarios::conformance
