#pragma once

#include "engine/cache/cache_files.h"
#include "engine/cache/lru_index.h"
#include "engine/cache/size_controller.h"
#include "engine/messages/members.h"
#include "engine/operators/core/failure.h"
#include "engine/operators/table_reader.h"
#include "model/table/manifest.h"

namespace revenant::engine {

/// The partitions that one node keeps on its disk, for all its workers. It only ever makes a read
/// faster: whatever has no room, or fails on the disk, comes straight from S3.
class PartitionCache : sim::Pinned {
 public:
  struct Request {
    const model::Manifest& manifest;
    const model::PartitionFile& file;
    model::AttemptId attempt;
    sim::FileStore& store;
    const bool& is_killed;                        ///< Looked at between two steps.
    std::optional<model::PartitionKey> anchor{};  ///< See `model::CacheFact`.
  };

  /// It touches the disk only when it is first asked for a partition.
  explicit PartitionCache(sim::Process& process);

  /// Ownership goes by the newest membership that it has been shown. Does not block.
  void follow(const SharedMembers& members);

  /// Blocks for exactly the bytes that the manifest describes. Their entry stays pinned while the
  /// result lives, which must not be longer than the cache does.
  [[nodiscard]] Fallible<OpenedFile> open(const Request& request);

 private:
  class Access;
  using Entry = LruIndex::Entry;

  /// Takes over the sound files from before a restart, once. It is tried again if that fails.
  void start(const model::AttemptId& attempt);
  void restore(Entry entry, const model::AttemptId& attempt);
  void adopt_members();
  void resize(const model::AttemptId& attempt);
  void evict(const LruIndex::Victims& victims, const model::AttemptId& attempt);
  void tell(model::CacheFact fact);

  sim::Process& process_;
  LruIndex index_;
  CacheFiles files_;
  SizeController controller_;
  SharedMembers members_;
  bool is_starting_ = false;
  bool has_started_ = false;
  sim::Signal changed_;
};

}  // namespace revenant::engine
