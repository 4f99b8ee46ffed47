#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/data/page.h"

namespace revenant::engine {

using GroupIndex = std::uint32_t;
using KeyColumns = std::vector<const model::Column*>;

[[nodiscard]] KeyColumns columns_at(const model::Page& page, const model::Channels& channels);

/// Numbers distinct keys in the order they are first seen, by `Column::same`.
class GroupTable {
 public:
  static constexpr GroupIndex kNone = UINT32_MAX;

  explicit GroupTable(const model::Schema& key_schema) : keys_(model::Page::empty(key_schema)) {}

  /// Sets `groups` to the group of each row of `keys` from `first` on, and adds those that are new.
  void assign(const KeyColumns& keys, std::size_t first, std::span<GroupIndex> groups);

  /// Readies it for `find`. No key may be assigned afterwards.
  void seal();

  /// Sets `groups` to the group that equals each row, or to `kNone`. Here a NULL equals nothing.
  void find(const KeyColumns& keys, std::span<GroupIndex> groups) const;

  /// A row for each group.
  [[nodiscard]] const model::Page& keys() const { return keys_; }
  [[nodiscard]] std::size_t size() const { return keys_.rows; }
  [[nodiscard]] std::size_t bytes() const;

  /// Forgets every group, in time that is linear in their number.
  void clear();

 private:
  static constexpr std::size_t kFewestSlots = 16;

  /// The slot whose group has `hash` and `matches`, or else the free one where that belongs.
  template <class Matches>
  [[nodiscard]] std::size_t slot_of(std::uint64_t hash, const Matches& matches) const;
  void grow();
  [[nodiscard]] bool has_one_integer_key() const;
  void find_by_position(const model::Column& key, std::span<GroupIndex> groups) const;
  void find_by_hash(const KeyColumns& keys, std::span<GroupIndex> groups) const;

  model::Page keys_;
  std::vector<std::uint64_t> hashes_;  ///< Of each group.
  std::vector<GroupIndex> slots_ =
      std::vector<GroupIndex>(kFewestSlots, kNone);  ///< Open addressing.
  /// Set if the keys lie so close together that a key's slot is its distance from this one.
  std::optional<std::uint64_t> least_key_;
};

}  // namespace revenant::engine
