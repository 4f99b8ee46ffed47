#include "engine/cache/lru_index.h"

#include "sim/kernel/check.h"

namespace revenant::engine {

const LruIndex::Entry* LruIndex::find(const model::PartitionKey& key) const {
  const Queue::iterator* place = places_.find(key);
  return place == nullptr ? nullptr : &**place;
}

std::optional<LruIndex::Victims> LruIndex::admit(const model::PartitionKey& key,
                                                 std::uint64_t bytes, std::uint64_t checksum) {
  sim::check(find(key) == nullptr, "a partition is admitted once");
  if (bytes > capacity_ - pinned_) return std::nullopt;
  Victims victims = evict_down_to(capacity_ - bytes);
  Entry entry{key, bytes, checksum, false, owns_(key)};
  Queue& queue = queue_of(entry);
  places_[key] = queue.insert(queue.end(), std::move(entry));
  used_ += bytes;
  pin(key);
  return victims;
}

void LruIndex::pin(const model::PartitionKey& key) {
  const auto entry = at(key);
  if (entry->pins++ == 0) pinned_ += entry->bytes;
  entry->last_use = ++uses_;
  Queue& queue = queue_of(*entry);
  queue.splice(queue.end(), queue, entry);
}

void LruIndex::unpin(const model::PartitionKey& key) {
  const auto entry = at(key);
  sim::check(entry->pins > 0, "only a pin is released");
  if (--entry->pins == 0) pinned_ -= entry->bytes;
}

void LruIndex::erase(const model::PartitionKey& key) {
  const auto entry = at(key);
  sim::check(entry->pins == 0, "a pinned entry stays");
  used_ -= entry->bytes;
  places_.erase(key);
  queue_of(*entry).erase(entry);
}

LruIndex::Victims LruIndex::resize(std::uint64_t capacity) {
  capacity_ = std::max(capacity, pinned_);
  return evict_down_to(capacity_);
}

void LruIndex::set_ownership(Owns owns) {
  owns_ = std::move(owns);
  Queue all;
  all.splice(all.end(), owned_);
  all.merge(foreign_, [](const Entry& a, const Entry& b) { return a.last_use < b.last_use; });
  while (!all.empty()) requeue(all, all.begin());
}

void LruIndex::set_anchor(const model::PartitionKey& key,
                          const std::optional<model::PartitionKey>& anchor) {
  const auto entry = at(key);
  if (entry->anchor == anchor) return;
  entry->anchor = anchor;
  requeue(queue_of(*entry), entry);
}

void LruIndex::requeue(Queue& from, Queue::iterator entry) {
  entry->is_owned = owns_(entry->anchor ? *entry->anchor : entry->key);
  Queue& queue = queue_of(*entry);
  queue.splice(queue.end(), from, entry);
}

LruIndex::Queue::iterator LruIndex::at(const model::PartitionKey& key) const {
  const Queue::iterator* place = places_.find(key);
  sim::check(place != nullptr, "the entry is in the cache");
  return *place;
}

LruIndex::Victims LruIndex::evict_down_to(std::uint64_t bytes) {
  Victims victims;
  for (Queue* queue : {&foreign_, &owned_}) {
    for (auto next = queue->begin(); next != queue->end() && used_ > bytes;) {
      const Entry& entry = *next++;
      if (entry.pins == 0) erase(victims.emplace_back(entry).key);
    }
  }
  return victims;
}

}  // namespace revenant::engine
