// How a cache starts, follows its cluster and changes its size. cache_access.cpp has the reads.

#include "engine/cache/partition_cache.h"

#include "engine/config/bugs/cache.h"

namespace revenant::engine {

using model::CacheStep;

PartitionCache::PartitionCache(sim::Process& process)
    : process_(process),
      index_(process.knobs().size(cache_knobs::size)),
      files_(process),
      controller_(process.knobs()) {}

void PartitionCache::follow(const SharedMembers& members) {
  if (members_ && members->epoch <= members_->epoch) return;
  members_ = members;
  if (has_started_) adopt_members();
}

void PartitionCache::start(const model::AttemptId& attempt) {
  process_.wait(changed_, "the cache to start", [this] { return !is_starting_; });
  if (has_started_) return;
  is_starting_ = true;
  if (auto found = files_.list()) {
    tell({CacheStep::started, attempt, {}, index_.capacity()});
    for (Entry& entry : *found) restore(std::move(entry), attempt);
    adopt_members();
    has_started_ = true;
  }
  is_starting_ = false;
  changed_.notify();
}

// A crash can tear a file, and bring back one that was evicted.
void PartitionCache::restore(Entry entry, const model::AttemptId& attempt) {
  auto content = files_.read(entry);
  if (!content && process_.has(bugs::bad_entry_fails_query)) content = sim::Bytes{};
  if (!content) process_.hit(cache_probes::torn);
  if (!content || content->size() > index_.capacity() - index_.used()) {
    files_.doom(entry);
    return tell({CacheStep::discarded, attempt, std::move(entry.key)});
  }
  std::ignore = index_.admit(entry.key, content->size(), entry.checksum);
  index_.mark_loaded(entry.key);
  index_.unpin(entry.key);
  process_.hit(cache_probes::restored);
  tell({CacheStep::restored, attempt, std::move(entry.key), content->size()});
}

void PartitionCache::adopt_members() {
  std::vector<model::NodeKey> keys;
  for (const Node& node : members_->nodes) keys.push_back(node.key);
  if (!process_.has(bugs::ignores_ownership))
    index_.set_ownership(
        [keys, members = members_, self = process_.host()](const model::PartitionKey& key) {
          return !keys.empty() &&
                 members->nodes[owner_of(key.relation, key.partition, keys)].host == self;
        });
  tell({.step = CacheStep::followed, .epoch = members_->epoch});
}

void PartitionCache::resize(const model::AttemptId& attempt) {
  const auto size = controller_.next_size(index_.capacity(), index_.used());
  if (!size) return;
  process_.hit(cache_probes::resized);
  evict(index_.resize(*size), attempt);
  tell({CacheStep::resized, attempt, {}, index_.capacity()});
  std::ignore = files_.delete_doomed();
}

void PartitionCache::evict(const LruIndex::Victims& victims, const model::AttemptId& attempt) {
  for (const Entry& victim : victims) {
    process_.hit(victim.is_owned ? cache_probes::evicted : cache_probes::evicted_unowned);
    files_.doom(victim);
    tell({CacheStep::evicted, attempt, victim.key, victim.bytes});
  }
}

void PartitionCache::tell(model::CacheFact fact) {
  const std::uint64_t fingerprint = model::fingerprint(fact);
  const auto kind = static_cast<sim::FactKind>(fact.step);
  process_.announce(std::move(fact), fingerprint, kind);
}

}  // namespace revenant::engine
