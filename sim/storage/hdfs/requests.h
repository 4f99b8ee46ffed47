#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/hooks/operation.h"
#include "sim/kernel/result.h"
#include "sim/storage/core/replies.h"

/// The requests of an HDFS-like filesystem. Paths have no leading or trailing slash, and the
/// empty path is the root.
namespace revenant::sim::hdfs {

inline constexpr unsigned kRead = Operation::kStore;
inline constexpr unsigned kWrite = Operation::kStore | Operation::kWrites;

/// The sole right to write one file. It follows the file through renames.
enum class Lease : std::uint64_t {};

/// A client sends every try of one create, rename or delete under the same id. If one of them has
/// succeeded in the last ten minutes, the NameNode gives that answer again and changes nothing.
enum class CallId : std::uint64_t { none };

struct AtPath {
  std::string path;
  [[nodiscard]] std::string_view touches() const { return path; }
};

/// Makes an empty file, visible at once, and any missing parents. An existing file gives
/// `already_exists`, or with `overwrite` is replaced; its writer then loses its lease.
struct Create : AtPath {
  static constexpr Operation kOperation{"hdfs.create", kWrite};
  using Reply = Lease;
  bool overwrite = false;
  CallId call{};
  bool needs_parent = false;  ///< If so, a missing one gives `not_found`.
};

/// Appends `body` at `offset` and shows it to new readers. Repeating a write changes nothing.
struct Write : AtPath {
  static constexpr Operation kOperation{"hdfs.write", kWrite};
  using Reply = Done;
  Lease lease{};
  std::size_t offset = 0;
  Bytes body;
  [[nodiscard]] std::size_t payload_bytes() const { return body.size(); }
};

/// Ends the writing. Until then, listings and `Stat` give the file's size as zero.
struct Close : AtPath {
  static constexpr Operation kOperation{"hdfs.close", kWrite};
  using Reply = Done;
  Lease lease{};
};

struct FileChunk : Chunk {
  Lease file{};  ///< Tells a file from one that replaced it.
};

struct Read : AtPath {
  static constexpr Operation kOperation{"hdfs.read", kRead | Operation::kReadsBody};
  using Reply = FileChunk;
  std::size_t offset = 0;
  std::size_t length = std::string::npos;
};

struct Stat : AtPath {
  static constexpr Operation kOperation{"hdfs.stat", kRead};
  using Reply = DirectoryEntry;
};

/// Lists the children of a directory by name, or a file as itself.
struct List : AtPath {
  static constexpr Operation kOperation{"hdfs.list", kRead};
  using Reply = Listing;
  std::string after{};
};

/// Succeeds if the directory exists. A file gives `already_exists` there, and `not_a_directory` as
/// an ancestor.
struct MakeDirectories : AtPath {
  static constexpr Operation kOperation{"hdfs.mkdirs", kWrite};
  using Reply = Done;
};

/// Moves the file or directory `source` to `path` atomically, or *into* `path` if that is a
/// directory. Answers false, and not an error, if the source or the new parent is missing, the
/// new name is taken, or it lies under the source. A `path` below a file gives `not_a_directory`.
struct Rename : AtPath {
  static constexpr Operation kOperation{"hdfs.rename", kWrite};
  using Reply = bool;
  std::string source;
  CallId call{};

  [[nodiscard]] std::vector<std::string> also_touches() const { return {source}; }
};

/// Hadoop's `msync`, which brings a client up to date. Here every client always is.
struct CatchUp {
  static constexpr Operation kOperation{"hdfs.msync", kRead};
  using Reply = Done;
};

/// Atomic, even if recursive. Answers false if there was nothing to delete.
struct Delete : AtPath {
  static constexpr Operation kOperation{"hdfs.delete", kWrite};
  using Reply = bool;
  bool recursive = false;
  CallId call{};
};

}  // namespace revenant::sim::hdfs
