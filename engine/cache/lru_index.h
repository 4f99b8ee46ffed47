#pragma once

#include <functional>
#include <list>
#include <optional>
#include <vector>

#include "model/protocol/cache_facts.h"
#include "sim/kernel/lookup_table.h"
#include "sim/kernel/pinned.h"

namespace revenant::engine {

/// What a cache holds, and what goes next: the least recently used of the partitions that the node
/// does not own, and then of its own; never a pinned one. It does no I/O. Only `set_ownership`
/// takes longer with more entries.
class LruIndex : sim::Pinned {
 public:
  struct Entry {
    model::PartitionKey key;
    std::uint64_t bytes = 0;
    std::uint64_t checksum = 0;
    bool is_loaded = false;
    bool is_owned = true;
    std::size_t pins = 0;
    std::uint64_t last_use = 0;
    std::optional<model::PartitionKey> anchor{};  ///< It has the owner of that one, if it is set.
  };
  using Victims = std::vector<Entry>;
  using Owns = std::function<bool(const model::PartitionKey&)>;

  explicit LruIndex(std::uint64_t capacity) : capacity_(capacity) {}

  [[nodiscard]] std::uint64_t capacity() const { return capacity_; }
  [[nodiscard]] std::uint64_t used() const { return used_; }
  /// Null if it is absent. Looking is no use.
  [[nodiscard]] const Entry* find(const model::PartitionKey& key) const;

  /// Adds a new entry, pinned and not yet loaded, and returns what had to go for it. If it cannot
  /// fit beside the pinned ones, it returns none and changes nothing.
  [[nodiscard]] std::optional<Victims> admit(const model::PartitionKey& key, std::uint64_t bytes,
                                             std::uint64_t checksum);

  /// For these five the entry must be there. A pin is a use.
  void pin(const model::PartitionKey& key);
  void unpin(const model::PartitionKey& key);
  /// Only right after a use.
  void set_anchor(const model::PartitionKey& key, const std::optional<model::PartitionKey>& anchor);
  void mark_loaded(const model::PartitionKey& key) { at(key)->is_loaded = true; }
  void erase(const model::PartitionKey& key);

  /// It shrinks no further than to what is pinned.
  [[nodiscard]] Victims resize(std::uint64_t capacity);

  void set_ownership(Owns owns);

 private:
  using Queue = std::list<Entry>;  ///< The least recently used is first.

  [[nodiscard]] Queue::iterator at(const model::PartitionKey& key) const;
  [[nodiscard]] Queue& queue_of(const Entry& entry) { return entry.is_owned ? owned_ : foreign_; }
  void requeue(Queue& from, Queue::iterator entry);
  [[nodiscard]] Victims evict_down_to(std::uint64_t bytes);

  std::uint64_t capacity_;
  std::uint64_t used_ = 0;
  std::uint64_t pinned_ = 0;
  std::uint64_t uses_ = 0;
  Owns owns_ = [](const model::PartitionKey&) { return true; };
  Queue foreign_;
  Queue owned_;
  sim::LookupTable<model::PartitionKey, Queue::iterator, model::PartitionKeyHash> places_;
};

}  // namespace revenant::engine
