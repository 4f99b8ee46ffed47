#include "model/protocol/cache_facts.h"

#include <fmt/format.h>
#include <xxhash.h>

std::size_t std::hash<revenant::model::PartitionKey>::operator()(
    const revenant::model::PartitionKey& key) const noexcept {
  return XXH3_64bits_withSeed(key.relation.data(), key.relation.size(),
                              std::uint64_t{number(key.version)} << 32U | number(key.partition));
}

namespace revenant::model {

std::string to_string(const PartitionKey& key) {
  return fmt::format("partition {} of \"{}\" v{}", number(key.partition), key.relation,
                     number(key.version));
}

std::uint64_t fingerprint(const CacheFact& fact) {
  const std::array<std::uint64_t, 4> words{std::hash<PartitionKey>{}(fact.key), fact.bytes,
                                           fact.checksum, number(fact.epoch)};
  return XXH3_64bits_withSeed(words.data(), sizeof words, number(fact.step));
}

}  // namespace revenant::model
