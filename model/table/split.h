#pragma once

#include <string>

#include "model/table/layout.h"

namespace revenant::model {

/// The rows that begin within a range of a file's bytes.
struct Split {
  std::string path;
  std::size_t offset = 0;
  std::size_t length = SIZE_MAX;

  friend auto operator<=>(const Split&, const Split&) = default;
};

/// How a scan's files are cut into splits, and dealt to the units of its stage.
struct SplitRule {
  enum class By : std::uint8_t {
    bucket,      ///< The file's bucket, modulo `buckets`.
    path,        ///< A virtual bucket: the hash of the file's path, modulo `buckets`.
    split,       ///< Spread over the units, a file's splits too.
    every_unit,  ///< A broadcast: each unit gets them all.
  };

  By by = By::split;
  std::uint32_t buckets = 1;
  bool whole_files = false;  ///< A file's order is relied upon, so it is never cut.

  /// Calls `deal(index, split)` for each split of a file and each of `units` units that must read
  /// it. Returns false if the file must have a bucket and its name states none.
  template <class Deal>
  [[nodiscard]] bool deal_file(const std::string& path, std::size_t size, std::size_t most_bytes,
                               std::uint32_t units, const Deal& deal) const {
    const std::optional<std::uint64_t> key = key_of(path);
    if (!key) return false;
    const std::size_t pieces = whole_files || size == 0 ? 1 : (size + most_bytes - 1) / most_bytes;
    for (std::size_t piece = 0; piece < pieces; ++piece) {
      const Split split{path, piece * most_bytes, piece + 1 == pieces ? SIZE_MAX : most_bytes};
      if (by == By::every_unit) {
        for (std::uint32_t index = 0; index < units; ++index) deal(index, split);
      } else {
        deal(static_cast<std::uint32_t>((by == By::split ? *key + piece : *key % buckets) % units),
             split);
      }
    }
    return true;
  }

 private:
  [[nodiscard]] std::optional<std::uint64_t> key_of(std::string_view path) const;
};

}  // namespace revenant::model
