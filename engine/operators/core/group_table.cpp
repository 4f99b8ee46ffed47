#include "engine/operators/core/group_table.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "sim/kernel/check.h"
#include "sim/kernel/hash.h"

namespace revenant::engine {
namespace {

/// How many rows ahead a slot is fetched into the cache.
constexpr std::size_t kLookAhead = 16;

std::vector<std::uint64_t> hashes_of(const KeyColumns& keys,
                                     std::span<const model::RowIndex> rows) {
  std::vector<std::uint64_t> hashes(rows.size());
  for (const model::Column* key : keys) {
    if (key->type() == model::Type::text) {
      for (std::size_t i = 0; i < rows.size(); ++i)
        hashes[i] = sim::mix(hashes[i], sim::hash_bytes(key->text(rows[i])));
    } else {
      for (std::size_t i = 0; i < rows.size(); ++i)
        hashes[i] = sim::mix(hashes[i], static_cast<std::uint64_t>(key->key_bits(rows[i])));
    }
  }
  return hashes;
}

bool have_same_keys(const KeyColumns& keys, std::size_t row, const model::Page& known,
                    std::size_t group) {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (!known.columns[i].same(group, *keys[i], row)) return false;
  }
  return true;
}

/// Of the `count` rows from `first` on, the first and those whose keys differ from the row before.
std::vector<model::RowIndex> starts_of_runs(const KeyColumns& keys, std::size_t first,
                                            std::size_t count) {
  std::vector<std::uint8_t> changes(count);
  // Text is slow to compare, and only is where no number has changed.
  for (const bool wants_text : {false, true}) {
    for (const model::Column* key : keys) {
      if ((key->type() == model::Type::text) == wants_text) key->mark_changes(first, changes);
    }
  }
  std::vector<model::RowIndex> starts(count);
  std::size_t found = 0;
  for (std::size_t i = 0; i < count; ++i) {
    starts[found] = static_cast<model::RowIndex>(first + i);
    found += i == 0 ? 1U : changes[i];
  }
  starts.resize(found);
  return starts;
}

}  // namespace

KeyColumns columns_at(const model::Page& page, const model::Channels& channels) {
  KeyColumns columns;
  columns.reserve(channels.size());
  for (const std::size_t channel : channels) columns.push_back(&page.columns[channel]);
  return columns;
}

template <class Matches>
inline std::size_t GroupTable::slot_of(std::uint64_t hash, const Matches& matches) const {
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t slot = hash & mask;; slot = (slot + 1) & mask) {
    const GroupIndex group = slots_[slot];
    if (group == kNone || (hashes_[group] == hash && matches(group))) return slot;
  }
}

// A run of equal keys is looked up once, and the keys of new groups are copied together at the end.
void GroupTable::assign(const KeyColumns& keys, std::size_t first, std::span<GroupIndex> groups) {
  sim::check(!least_key_, "a sealed table takes no more keys");
  const std::vector<model::RowIndex> starts = starts_of_runs(keys, first, groups.size());
  const std::vector<std::uint64_t> hashes = hashes_of(keys, starts);
  std::vector<model::RowIndex> new_rows;
  new_rows.reserve(starts.size());
  if (hashes_.empty()) hashes_.reserve(starts.size());
  for (std::size_t i = 0; i < starts.size(); ++i) {
    if (i + kLookAhead < starts.size())
      __builtin_prefetch(&slots_[hashes[i + kLookAhead] & (slots_.size() - 1)]);
    const model::RowIndex row = starts[i];
    GroupIndex& group = slots_[slot_of(hashes[i], [&](GroupIndex known) {
      if (known < keys_.rows) return have_same_keys(keys, row, keys_, known);
      return std::ranges::all_of(keys, [&](const model::Column* key) {
        return key->same(row, *key, new_rows[known - keys_.rows]);
      });
    })];
    if (group == kNone) {
      group = static_cast<GroupIndex>(hashes_.size());
      hashes_.push_back(hashes[i]);
      new_rows.push_back(row);
    }
    const std::size_t end = i + 1 < starts.size() ? starts[i + 1] - first : groups.size();
    const GroupIndex found = group;
    for (std::size_t at = row - first; at < end; ++at) groups[at] = found;
    if (2 * hashes_.size() > slots_.size()) grow();
  }
  for (std::size_t key = 0; key < keys.size(); ++key)
    keys_.columns[key].add_rows(*keys[key], new_rows);
  keys_.rows = hashes_.size();
}

bool GroupTable::has_one_integer_key() const {
  return keys_.columns.size() == 1 && keys_.columns[0].type() != model::Type::text &&
         keys_.columns[0].type() != model::Type::float8;
}

void GroupTable::seal() {
  if (!has_one_integer_key() || size() == 0) return;
  const model::Column& key = keys_.columns[0];
  std::int64_t least = INT64_MAX;
  std::int64_t most = INT64_MIN;
  for (GroupIndex group = 0; group < size(); ++group) {
    if (key.is_null(group)) continue;
    least = std::min(least, key.integer(group));
    most = std::max(most, key.integer(group));
  }
  // Without a sign, since the distance between two keys need not fit into one.
  const auto origin = static_cast<std::uint64_t>(least);
  if (static_cast<std::uint64_t>(most) - origin >= slots_.size()) return;
  least_key_ = origin;
  std::fill(slots_.begin(), slots_.end(), kNone);
  for (GroupIndex group = 0; group < size(); ++group) {
    if (!key.is_null(group))
      slots_[static_cast<std::uint64_t>(key.integer(group)) - origin] = group;
  }
}

void GroupTable::find(const KeyColumns& keys, std::span<GroupIndex> groups) const {
  if (least_key_) {
    find_by_position(*keys.front(), groups);
  } else {
    find_by_hash(keys, groups);
  }
  for (const model::Column* key : keys) {
    if (!key->may_have_nulls()) continue;
    for (std::size_t row = 0; row < groups.size(); ++row) {
      if (key->is_null(row)) groups[row] = kNone;
    }
  }
}

void GroupTable::find_by_position(const model::Column& key, std::span<GroupIndex> groups) const {
  const std::span slots(slots_);
  const std::uint64_t origin = *least_key_;
  for (std::size_t row = 0; row < groups.size(); ++row) {
    const std::uint64_t slot = static_cast<std::uint64_t>(key.integer(row)) - origin;
    groups[row] = slot < slots.size() ? slots[slot] : kNone;
  }
}

// Each pass has only loads that do not wait for each other, and most rows need no more than these.
void GroupTable::find_by_hash(const KeyColumns& keys, std::span<GroupIndex> groups) const {
  std::vector<model::RowIndex> rows(groups.size());
  std::iota(rows.begin(), rows.end(), 0);
  const std::vector<std::uint64_t> hashes = hashes_of(keys, rows);
  const std::size_t mask = slots_.size() - 1;
  for (const model::RowIndex row : rows) groups[row] = slots_[hashes[row] & mask];
  const auto confirm = [&](const auto& is_same) {
    std::size_t unsure = 0;
    for (std::size_t row = 0; row < groups.size(); ++row) {
      rows[unsure] = static_cast<model::RowIndex>(row);
      unsure += groups[row] != kNone && !is_same(row, groups[row]) ? 1U : 0U;
    }
    for (const model::RowIndex row : std::span(rows).first(unsure))
      groups[row] =
          slots_[slot_of(hashes[row], [&](GroupIndex known) { return is_same(row, known); })];
  };
  if (has_one_integer_key() && !keys_.columns[0].may_have_nulls()) {
    confirm([&key = *keys[0], &known = keys_.columns[0]](std::size_t row, GroupIndex group) {
      return key.integer(row) == known.integer(group);
    });
  } else {
    confirm(
        [&](std::size_t row, GroupIndex group) { return have_same_keys(keys, row, keys_, group); });
  }
}

std::size_t GroupTable::bytes() const {
  return keys_.bytes() + hashes_.size() * sizeof(std::uint64_t) +
         slots_.size() * sizeof(GroupIndex);
}

void GroupTable::clear() {
  slots_.assign(std::clamp(std::bit_ceil(4 * keys_.rows), kFewestSlots, slots_.size()), kNone);
  keys_.clear();
  least_key_.reset();
  hashes_.clear();
}

void GroupTable::grow() {
  slots_.assign(4 * slots_.size(), kNone);
  const std::size_t mask = slots_.size() - 1;
  for (GroupIndex group = 0; group < hashes_.size(); ++group) {
    std::size_t slot = hashes_[group] & mask;
    while (slots_[slot] != kNone) slot = (slot + 1) & mask;
    slots_[slot] = group;
  }
}

}  // namespace revenant::engine
