#include "model/table/ownership.h"

#include <xxhash.h>

namespace revenant::model {

NodeKey node_key(std::string_view name) { return NodeKey{XXH3_64bits(name.data(), name.size())}; }

std::size_t owner_of(std::string_view relation, Bucket partition, std::span<const NodeKey> nodes) {
  const std::uint64_t seed =
      XXH3_64bits_withSeed(relation.data(), relation.size(), static_cast<std::uint64_t>(partition));
  std::size_t owner = 0;
  std::uint64_t best = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const std::uint64_t score = XXH3_64bits_withSeed(&nodes[i], sizeof(NodeKey), seed);
    if (score < best) continue;
    best = score;
    owner = i;
  }
  return owner;
}

}  // namespace revenant::model
