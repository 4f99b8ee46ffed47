#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/config/policy.h"
#include "model/data/schema.h"
#include "model/table/overwrite.h"
#include "sim/storage/core/store_address.h"

namespace revenant::engine {

struct CommitterType;

/// A committer, with a value for each of its options, and the policy around it.
struct CommitterChoice {
  const CommitterType* type = nullptr;
  std::map<std::string, std::string, std::less<>> options{};
  CommitPolicy policy = CommitPolicy::presto;
  /// Whether the job fails once an attempt is lost that may have begun to commit.
  bool fails_fast = false;
};

/// Where a job writes one table, and by which protocol.
struct WriteTarget {
  std::string name;  ///< "job1", or "job1s2" for the temporary table of its stage 2.
  std::string directory;
  bool table_is_new = true;
  sim::StoreAddress store;
  sim::StoreAddress cluster_filesystem;
  CommitterChoice committer;
  const model::Schema* schema = nullptr;  ///< Of the rows in its files.
  std::optional<model::Overwrite> overwrite{};
};

}  // namespace revenant::engine
