#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/cache/lru_index.h"
#include "sim/cluster/process.h"
#include "sim/storage/core/file_store.h"

namespace revenant::engine {

/// A cache's files on its node's disk: binary COPY files, as they are on S3. A name holds the key
/// and the checksum, so there is no index to keep in step, and nothing is synced.
class CacheFiles : sim::Pinned {
 public:
  using Entry = LruIndex::Entry;

  explicit CacheFiles(sim::Process& process);

  /// The entries that the files from before a restart claim to be, without their sizes.
  [[nodiscard]] sim::Result<std::vector<Entry>> list();

  /// None if it cannot be read, or has another checksum.
  [[nodiscard]] std::optional<sim::Bytes> read(const Entry& entry);

  /// First deletes all that is doomed, so that the disk never holds more than the index counts.
  /// After a failure a part of the file may be there.
  [[nodiscard]] sim::Status write(const Entry& entry, const sim::Bytes& content);

  /// Does not block.
  void doom(const Entry& entry);
  /// What it cannot delete stays doomed.
  [[nodiscard]] sim::Status delete_doomed();

 private:
  sim::Process& process_;
  std::unique_ptr<sim::FileStore> disk_;
  std::vector<std::string> doomed_;
  bool is_deleting_ = false;
  sim::Signal deleted_;
};

}  // namespace revenant::engine
