#include <map>

#include "model/protocol/cache_facts.h"
#include "properties/cache/judges.h"

namespace revenant::properties {

CacheUse cache_use_in(const sim::History& history, std::uint64_t read_size) {
  using enum model::CacheStep;
  CacheUse use;
  std::map<sim::HostId, std::uint64_t> sizes;
  std::map<std::pair<model::AttemptId, model::PartitionKey>, sim::Instant> waiting_since;
  for (const sim::Record& record : history.records) {
    const auto* fact = record.fact<model::CacheFact>();
    if (fact == nullptr) continue;
    const model::CacheStep step = fact->step;
    if (is_access(step)) ++use.accesses;
    if (step == hit || step == shared) ++use.hits;
    if (step == streamed) ++use.streamed;
    if (step == evicted) ++use.evictions;
    if (step == started || step == resized)
      use.largest_size = std::max(use.largest_size, sizes[record.host] = fact->bytes);
    if (step == fetched) {
      use.bytes_from_s3 += fact->bytes;
      use.s3_reads += std::max<std::uint64_t>(1, (fact->bytes + read_size - 1) / read_size);
    }
    if (step == awaited || step == missed || step == streamed)
      waiting_since.try_emplace({fact->attempt, fact->key}, record.time);
    if (step != served) continue;
    if (const auto wait = waiting_since.extract({fact->attempt, fact->key}))
      use.waiting += record.time - wait.mapped();
  }
  use.caches = sizes.size();
  for (const auto& entry : sizes) use.last_sizes += entry.second;
  return use;
}

}  // namespace revenant::properties
