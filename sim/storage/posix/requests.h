#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "sim/hooks/operation.h"
#include "sim/kernel/bytes.h"
#include "sim/kernel/result.h"
#include "sim/storage/core/replies.h"

/// The requests of a POSIX filesystem, shared or on a local disk. Paths are as on HDFS. No call
/// makes a missing parent: that is `not_found`.
namespace revenant::sim::posix {

inline constexpr unsigned kRead = Operation::kStore;
inline constexpr unsigned kWrite = Operation::kStore | Operation::kWrites;

/// A file, whatever its name. Writing to one that has lost its name succeeds, and nobody sees it.
enum class Inode : std::uint32_t {};

struct AtPath {
  std::string path;

  [[nodiscard]] std::string_view touches() const { return path; }
};

/// Makes an empty file, visible at once. One that exists gives `already_exists` if `exclusive`.
/// Otherwise it is emptied, and its earlier writer writes on.
struct Open : AtPath {
  static constexpr Operation kOperation{"posix.open", kWrite | Operation::kAllocates};
  static constexpr std::string_view kNameOnDisk = "disk.open";
  using Reply = Inode;
  bool exclusive = false;
};

/// Puts `body` at `offset`, after zeros if the file is shorter. It is all or `no_space`.
struct Write : AtPath {
  static constexpr Operation kOperation{"posix.write", kWrite | Operation::kAllocates};
  static constexpr std::string_view kNameOnDisk = "disk.write";
  using Reply = Done;
  Inode file{};
  std::size_t offset = 0;
  Bytes body;

  [[nodiscard]] std::size_t payload_bytes() const { return body.size(); }
};

/// Makes a file's content outlast a crash, or the names in a directory. Neither implies the other.
struct Sync : AtPath {
  static constexpr Operation kOperation{"posix.sync", kWrite};
  static constexpr std::string_view kNameOnDisk = "disk.sync";
  using Reply = Done;
};

struct FileChunk : Chunk {
  Inode file{};
};

struct Read : AtPath {
  static constexpr Operation kOperation{"posix.read", kRead | Operation::kReadsBody};
  static constexpr std::string_view kNameOnDisk = "disk.read";
  using Reply = FileChunk;
  std::size_t offset = 0;
  std::size_t length = std::string::npos;
};

struct Stat : AtPath {
  static constexpr Operation kOperation{"posix.stat", kRead};
  static constexpr std::string_view kNameOnDisk = "disk.stat";
  using Reply = DirectoryEntry;
};

/// Lists the children of a directory by name.
struct List : AtPath {
  static constexpr Operation kOperation{"posix.list", kRead};
  static constexpr std::string_view kNameOnDisk = "disk.list";
  using Reply = Listing;
  std::string after{};
};

/// Makes one level. A directory that is there gives `already_exists`, and a file `not_a_directory`.
struct MakeDirectory : AtPath {
  static constexpr Operation kOperation{"posix.mkdir", kWrite | Operation::kAllocates};
  static constexpr std::string_view kNameOnDisk = "disk.mkdir";
  using Reply = Done;
};

/// Moves `source` to `path` atomically. A file replaces a file, and a directory an empty one,
/// unless `exclusive`. A retry can get `not_found` from its own success.
struct Rename : AtPath {
  static constexpr Operation kOperation{"posix.rename", kWrite};
  static constexpr std::string_view kNameOnDisk = "disk.rename";
  using Reply = Done;
  std::string source;
  bool exclusive = false;

  [[nodiscard]] std::vector<std::string> also_touches() const { return {source}; }
};

/// Makes `path` a file with the first `length` bytes of the file `source`, which stay their
/// writer's. It stands for the reads and writes of a client that copies.
struct Copy : AtPath {
  static constexpr Operation kOperation{"posix.copy", kWrite | Operation::kAllocates};
  static constexpr std::string_view kNameOnDisk = "disk.copy";
  using Reply = Done;
  std::string source;
  std::size_t length = std::string::npos;

  [[nodiscard]] std::vector<std::string> also_touches() const { return {source}; }
};

/// Removes a file or an empty directory.
struct Remove : AtPath {
  static constexpr Operation kOperation{"posix.remove", kWrite};
  static constexpr std::string_view kNameOnDisk = "disk.remove";
  using Reply = Done;
};

/// The same request to the caller's own disk.
template <class Shared>
struct OnDisk : Shared {
  static constexpr Operation kOperation{Shared::kNameOnDisk,
                                        Shared::kOperation.traits | Operation::kLocal};
};

}  // namespace revenant::sim::posix
