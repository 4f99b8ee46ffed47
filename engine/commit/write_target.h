#pragma once

#include <map>
#include <string>

#include "model/protocol/ids.h"
#include "sim/storage/store_address.h"

namespace revenant::engine {

struct CommitterType;

/// A committer, with a value for each of its options.
struct CommitterChoice {
  const CommitterType* type = nullptr;
  std::map<std::string, std::string, std::less<>> options{};
};

/// Where a job writes, and by which protocol.
struct WriteTarget {
  model::JobId job{};
  std::string directory;
  sim::StoreAddress store;
  sim::StoreAddress cluster_filesystem;
  CommitterChoice committer;
};

}  // namespace revenant::engine
