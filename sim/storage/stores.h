#pragma once

#include <span>
#include <string>

#include "sim/history/store_change.h"
#include "sim/storage/core/store_address.h"

namespace revenant::sim {

class Host;
class World;

inline constexpr std::string_view kStoreRole = "store";

struct StoredFile {
  std::string path;
  Bytes content;
  std::shared_ptr<const FileAttributes> attributes{};  ///< If it is a copy from another run.
};

/// Adds a host named "s3", "hdfs" or "posix" that serves a store holding `files`, with that
/// system's latency and bandwidth. Its changes go into the world's history.
StoreAddress add_store(World& world, StoreKind kind, std::span<const StoredFile> files = {});

/// Gives `host` an empty disk, which only it can use. What was synced there outlasts its crashes.
StoreAddress add_local_disk(Host& host);

}  // namespace revenant::sim
