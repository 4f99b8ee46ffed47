#include "engine/operators/group_table.h"

#include "sim/kernel/hash.h"

namespace revenant::engine {
namespace {

/// Of anything but text. A NULL's is zero.
std::uint64_t key_bits(const model::Column& column, std::size_t row) {
  return column.type() == model::Type::float8
             ? std::bit_cast<std::uint64_t>(model::canonical(column.real(row)))
             : static_cast<std::uint64_t>(column.integer(row));
}

}  // namespace

void GroupTable::assign(std::span<const model::Column* const> keys, std::size_t rows,
                        std::vector<GroupIndex>& groups) {
  row_hashes_.assign(rows, 0);
  for (const model::Column* key : keys) {
    const bool is_text = key->type() == model::Type::text;
    for (std::size_t row = 0; row < rows; ++row) {
      row_hashes_[row] = sim::mix(row_hashes_[row],
                                  is_text ? sim::hash_bytes(key->text(row)) : key_bits(*key, row));
    }
  }
  groups.resize(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = row_hashes_[row] & mask;
    while (slots_[slot] != kFree && !matches(slots_[slot], keys, row)) slot = (slot + 1) & mask;
    if (slots_[slot] == kFree) {
      slots_[slot] = static_cast<GroupIndex>(keys_.rows++);
      group_hashes_.push_back(row_hashes_[row]);
      for (std::size_t i = 0; i < keys.size(); ++i) keys_.columns[i].add_from(*keys[i], row);
    }
    groups[row] = slots_[slot];
    if (2 * keys_.rows > slots_.size()) grow();
  }
}

bool GroupTable::matches(GroupIndex group, std::span<const model::Column* const> keys,
                         std::size_t row) const {
  if (group_hashes_[group] != row_hashes_[row]) return false;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const model::Column& known = keys_.columns[i];
    const model::Column& given = *keys[i];
    const bool same = known.type() == model::Type::text
                          ? known.text(group) == given.text(row)
                          : key_bits(known, group) == key_bits(given, row);
    if (!same || known.is_null(group) != given.is_null(row)) return false;
  }
  return true;
}

void GroupTable::grow() {
  slots_.assign(4 * slots_.size(), kFree);
  const std::size_t mask = slots_.size() - 1;
  for (GroupIndex group = 0; group < keys_.rows; ++group) {
    std::size_t slot = group_hashes_[group] & mask;
    while (slots_[slot] != kFree) slot = (slot + 1) & mask;
    slots_[slot] = group;
  }
}

}  // namespace revenant::engine
