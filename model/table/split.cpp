#include "model/table/split.h"

#include <xxhash.h>

namespace revenant::model {

std::optional<std::uint64_t> SplitRule::key_of(std::string_view path) const {
  if (by != By::bucket) return XXH3_64bits(path.data(), path.size()) >> 1U;
  const std::optional<Bucket> bucket = bucket_of_file(path);
  if (!bucket) return std::nullopt;
  return static_cast<std::uint64_t>(*bucket);
}

}  // namespace revenant::model
