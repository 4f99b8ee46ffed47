#include "engine/operators/group_table.h"

#include <algorithm>
#include <bit>

#include "sim/kernel/hash.h"

namespace revenant::engine {
namespace {

std::vector<std::uint64_t> hashes_of(const KeyColumns& keys, std::size_t first, std::size_t count) {
  std::vector<std::uint64_t> hashes(count);
  for (const model::Column* key : keys) {
    if (key->type() == model::Type::text) {
      for (std::size_t i = 0; i < count; ++i)
        hashes[i] = sim::mix(hashes[i], sim::hash_bytes(key->text(first + i)));
    } else {
      for (std::size_t i = 0; i < count; ++i)
        hashes[i] = sim::mix(hashes[i], static_cast<std::uint64_t>(key->key_bits(first + i)));
    }
  }
  return hashes;
}

}  // namespace

KeyColumns columns_at(const model::Page& page, const model::Channels& channels) {
  KeyColumns columns;
  columns.reserve(channels.size());
  for (const std::size_t channel : channels) columns.push_back(&page.columns[channel]);
  return columns;
}

inline std::size_t GroupTable::slot_of(const KeyColumns& keys, std::size_t row,
                                       std::uint64_t hash) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t slot = hash & mask;; slot = (slot + 1) & mask) {
    const GroupIndex group = slots_[slot];
    if (group == kNone) return slot;
    bool matches = hashes_[group] == hash;
    for (std::size_t i = 0; matches && i < keys.size(); ++i)
      matches = keys_.columns[i].same(group, *keys[i], row);
    if (matches) return slot;
  }
}

void GroupTable::assign(const KeyColumns& keys, std::size_t first, std::span<GroupIndex> groups) {
  const std::vector<std::uint64_t> hashes = hashes_of(keys, first, groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    GroupIndex& group = slots_[slot_of(keys, first + i, hashes[i])];
    if (group == kNone) {
      group = static_cast<GroupIndex>(keys_.rows++);
      hashes_.push_back(hashes[i]);
      for (std::size_t key = 0; key < keys.size(); ++key)
        keys_.columns[key].add_from(*keys[key], first + i);
    }
    groups[i] = group;
    if (2 * keys_.rows > slots_.size()) grow();
  }
}

void GroupTable::find(const KeyColumns& keys, std::span<GroupIndex> groups) const {
  const std::vector<std::uint64_t> hashes = hashes_of(keys, 0, groups.size());
  for (std::size_t row = 0; row < groups.size(); ++row)
    groups[row] = slots_[slot_of(keys, row, hashes[row])];
}

std::size_t GroupTable::bytes() const {
  return keys_.bytes() + hashes_.size() * sizeof(std::uint64_t) +
         slots_.size() * sizeof(GroupIndex);
}

void GroupTable::clear() {
  slots_.assign(std::clamp(std::bit_ceil(4 * keys_.rows), kFewestSlots, slots_.size()), kNone);
  keys_.clear();
  hashes_.clear();
}

void GroupTable::grow() {
  slots_.assign(4 * slots_.size(), kNone);
  const std::size_t mask = slots_.size() - 1;
  for (GroupIndex group = 0; group < keys_.rows; ++group) {
    std::size_t slot = hashes_[group] & mask;
    while (slots_[slot] != kNone) slot = (slot + 1) & mask;
    slots_[slot] = group;
  }
}

}  // namespace revenant::engine
