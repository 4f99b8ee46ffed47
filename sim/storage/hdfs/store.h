#pragma once

#include <map>
#include <string>
#include <vector>

#include "sim/hooks/knob.h"
#include "sim/storage/core/effect.h"
#include "sim/storage/hdfs/requests.h"
#include "sim/storage/hdfs/retry_cache.h"

namespace revenant::sim::hdfs {

/// The filesystem itself: a plain state machine, without time or faults.
class Store {
 public:
  explicit Store(const KnobValues& knobs = {});

  /// Adds a file that was there before the run.
  void preload(const std::string& path, const Bytes& content);

  Result<Lease> apply(const Create& request, Effect& effect);
  Result<Done> apply(const Write& request, Effect& effect);
  Result<Done> apply(const Close& request, Effect& effect);
  Result<FileChunk> apply(const Read& request, Effect& effect) const;
  Result<DirectoryEntry> apply(const Stat& request, Effect& effect) const;
  Result<Listing> apply(const List& request, Effect& effect) const;
  Result<Done> apply(const MakeDirectories& request, Effect& effect);
  Result<bool> apply(const Rename& request, Effect& effect);
  Result<bool> apply(const Delete& request, Effect& effect);
  static Result<Done> apply(const CatchUp& /*request*/, Effect& /*effect*/) { return Done{}; }

 private:
  struct Node {
    bool is_directory = true;
    bool open = false;
    Lease lease{};
    Stamp owner = Stamp::none;
    Bytes content{};
    Instant modified{};  ///< A file's creation or closing; a directory's last change of names.
  };
  using Nodes = std::map<std::string, Node>;

  [[nodiscard]] const Node* find(const std::string& path) const;
  [[nodiscard]] static DirectoryEntry entry_of(const std::string& path, const Node& node);

  Result<Lease> create(const Create& request, Effect& effect);
  Result<bool> rename(const Rename& request, Effect& effect);
  Result<bool> remove(const Delete& request, Effect& effect);
  Status make_directories(const std::string& path, Instant now);
  [[nodiscard]] bool lies_below_a_file(const std::string& path) const;
  void touch_parent_of(const std::string& path, Instant now);

  /// Takes `path` and everything under it out of the namespace.
  std::vector<Nodes::node_type> detach(const std::string& path, Effect& effect);

  std::size_t list_page_;
  Nodes nodes_{{"", Node{}}};
  std::map<Lease, std::string> leased_paths_;
  std::uint64_t files_made_ = 0;
  RetryCache retries_;
};

}  // namespace revenant::sim::hdfs
