#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "sim/kernel/bytes.h"
#include "sim/kernel/time.h"

namespace revenant::sim {

/// Some bytes of a file.
struct Chunk {
  Bytes body;
  std::size_t promised = 0;  ///< The length announced. A body that is shorter was cut.
  std::size_t file_size = 0;

  [[nodiscard]] static Chunk of(const Bytes& file, std::size_t offset, std::size_t length,
                                bool cut) {
    const Bytes whole = file.slice(offset, length);
    return {cut ? whole.slice(0, whole.size() / 2) : whole, whole.size(), file.size()};
  }

  [[nodiscard]] std::size_t payload_bytes() const { return body.size(); }
};

struct DirectoryEntry {
  std::string path;
  std::size_t size = 0;
  bool is_directory = false;  ///< On S3, a common prefix.
  Instant modified{};         ///< Only HDFS gives it, and no comparison heeds it.

  friend bool operator==(const DirectoryEntry& a, const DirectoryEntry& b) {
    return a.path == b.path && a.size == b.size && a.is_directory == b.is_directory;
  }
};

/// One page of a listing. Pages share no snapshot.
struct Listing {
  std::vector<DirectoryEntry> entries;
  std::string next;  ///< Pass it as `after` for the next page; empty on the last.
};

}  // namespace revenant::sim
