#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "sim/kernel/bytes.h"
#include "sim/kernel/ids.h"
#include "sim/kernel/time.h"

namespace revenant::sim {

/// What a store keeps of a file beside its content.
struct FileAttributes {
  std::string etag;
  Instant modified{};
  Bytes metadata{};
  std::vector<std::size_t> part_sizes{};
};

/// A true change to a store, whatever its caller was told.
struct StoreChange {
  enum class Kind : std::uint8_t {
    written,  ///< The file at `path` is new, or has new content.
    removed,
    upload_begun,
    part_uploaded,
    upload_ended,  ///< Completed or aborted.
  };

  Kind kind = Kind::written;
  std::string path;
  Stamp owner = Stamp::none;  ///< Whose bytes these are.
  Bytes content{};
  std::string source{};       ///< Where a copied or renamed file came from, or an upload's id.
  Stamp actor = Stamp::none;  ///< Whom the caller works for.
  HostId store{};
  bool overtaken = false;  ///< The upload was completed, and lost to a later change of its key.
  std::shared_ptr<const FileAttributes> attributes{};  ///< Only in a run with real programs.
};

}  // namespace revenant::sim
