#include "model/protocol/cache_facts.h"

#include <fmt/format.h>
#include <xxhash.h>

namespace revenant::model {

std::size_t PartitionKeyHash::operator()(const PartitionKey& key) const noexcept {
  return XXH3_64bits_withSeed(key.relation.data(), key.relation.size(),
                              std::uint64_t{number(key.version)} << 32U | number(key.partition));
}

std::string to_string(const PartitionKey& key) {
  return fmt::format("partition {} of \"{}\" v{}", number(key.partition), key.relation,
                     number(key.version));
}

std::uint64_t fingerprint(const CacheFact& fact) {
  const std::array<std::uint64_t, 4> words{PartitionKeyHash{}(fact.key), fact.bytes, fact.checksum,
                                           number(fact.epoch)};
  return XXH3_64bits_withSeed(words.data(), sizeof words, number(fact.step));
}

}  // namespace revenant::model
