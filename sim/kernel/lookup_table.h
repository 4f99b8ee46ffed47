#pragma once

#include <unordered_map>

namespace revenant::sim {

/// A hash map that cannot be iterated, so its order cannot leak into a run.
template <class Key, class Value, class Hash = std::hash<Key>>
class LookupTable {
 public:
  /// Inserts a default value if `key` is absent. References stay valid until it is erased.
  Value& operator[](const Key& key) { return entries_[key]; }

  [[nodiscard]] const Value* find(const Key& key) const {
    const auto entry = entries_.find(key);
    return entry == entries_.end() ? nullptr : &entry->second;
  }

  void erase(const Key& key) { entries_.erase(key); }

 private:
  std::unordered_map<Key, Value, Hash> entries_;
};

}  // namespace revenant::sim
