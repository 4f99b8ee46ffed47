#pragma once

#include <string>
#include <vector>

#include "reports/results/report.h"

namespace revenant::reports {

struct ShardFile {
  std::string path;
  Reports reports;  ///< Each is a shard's, and there is at least one.
};

/// The reports that the sweep would have given in one piece, with their causes. Their cases are not
/// yet saved, and `shard` is still the first shard's. Throws `BadInput` that names the files,
/// unless they are each shard of one sweep once, and all ran to their end.
[[nodiscard]] Reports merge_shards(std::vector<ShardFile> files);

}  // namespace revenant::reports
