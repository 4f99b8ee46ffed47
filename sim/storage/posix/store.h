#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "sim/hooks/knob.h"
#include "sim/kernel/random.h"
#include "sim/storage/core/effect.h"
#include "sim/storage/posix/requests.h"

namespace revenant::sim::posix {

/// The filesystem itself: a plain state machine, without time or faults.
class Store {
 public:
  explicit Store(const KnobValues& knobs = {}, std::size_t capacity = SIZE_MAX);

  /// Adds a file that was there before the run.
  void preload(const std::string& path, const Bytes& content);

  Result<Inode> apply(const Open& request, Effect& effect);
  Result<Done> apply(const Write& request, Effect& effect);
  Result<Done> apply(const Sync& request, Effect& effect);
  Result<FileChunk> apply(const Read& request, Effect& effect) const;
  Result<DirectoryEntry> apply(const Stat& request, Effect& effect) const;
  Result<Listing> apply(const List& request, Effect& effect) const;
  Result<Done> apply(const MakeDirectory& request, Effect& effect);
  Result<Done> apply(const Rename& request, Effect& effect);
  Result<Done> apply(const Copy& request, Effect& effect);
  Result<Done> apply(const Remove& request, Effect& effect);

  /// A crash. The last few changes of names that were not synced are undone, and each file's
  /// unsynced content is kept, lost, cut short or zeroed in part.
  void lose_power(Random random, Effect& effect);

 private:
  static constexpr Inode kDirectory{};

  struct Version {
    Bytes content{};
    Stamp owner = Stamp::none;
  };

  struct File {
    Version current{};
    std::optional<Version> synced{};  ///< None if that is the current one.
    std::string path{};               ///< Empty once it has no name.
  };

  /// One atomic change of names, as what each of them was before.
  using Undo = std::vector<std::pair<std::string, std::optional<Inode>>>;

  Result<Inode> open(const Open& request, Stamp owner, Effect& effect);
  [[nodiscard]] std::optional<Inode> find(const std::string& path) const;
  [[nodiscard]] Status check_parent(const std::string& path) const;
  [[nodiscard]] Status check_target(const Rename& request, Inode moved) const;
  [[nodiscard]] DirectoryEntry entry_of(const std::string& path, Inode inode) const;
  [[nodiscard]] File& file(Inode inode) { return files_.at(raw(inode)); }
  [[nodiscard]] const File& file(Inode inode) const { return files_.at(raw(inode)); }
  /// Gives `path` to `inode`, or to nothing, as a part of the journal's last change.
  void name(const std::string& path, std::optional<Inode> inode, Effect& effect,
            const std::string& source = {});
  void fill(File& filled, Version version, Effect& effect);

  std::size_t list_page_;
  std::size_t capacity_;
  std::size_t used_ = 0;  ///< By the files that have a name.
  std::map<std::string, Inode> names_{{"", kDirectory}};
  std::vector<File> files_{1};
  std::vector<Undo> journal_;  ///< What is not synced yet, in order.
};

}  // namespace revenant::sim::posix
