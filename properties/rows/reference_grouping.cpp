#include "properties/rows/reference_grouping.h"

#include <algorithm>
#include <bit>
#include <map>

#include "properties/rows/reference_scalars.h"
#include "sim/kernel/hash.h"

namespace revenant::properties::reference {
namespace {

struct KeyOrder {
  bool operator()(const model::Row& left, const model::Row& right) const {
    return std::lexicographical_compare(left.begin(), left.end(), right.begin(), right.end(),
                                        is_less);
  }
};

std::uint64_t hash_of(const model::Row& key) {
  std::uint64_t hash = 0;
  for (const model::Value& value : key) {
    if (const auto* text = std::get_if<std::string>(&value))
      hash = sim::mix(hash, sim::hash_name(*text));
    if (const auto* integer = std::get_if<std::int64_t>(&value))
      hash = sim::mix(hash, static_cast<std::uint64_t>(*integer));
    const auto* real = std::get_if<double>(&value);
    if (real != nullptr && std::abs(*real) > 0)
      hash = sim::mix(hash, std::bit_cast<std::uint64_t>(*real));
  }
  return hash;
}

}  // namespace

model::Row values_at(const model::Page& rows, std::size_t row, const model::Channels& columns) {
  model::Row values;
  values.reserve(columns.size());
  for (const std::size_t column : columns) values.push_back(rows.columns.at(column).value(row));
  return values;
}

// One map of all keys would do, but it outgrows the processor's caches. So rows are first dealt
// into small lots by a hash of their key, and each lot has a map of its own.
void for_each_key(
    const model::Page& left, const model::Channels& left_keys, const model::Page& right,
    const model::Channels& right_keys,
    const std::function<void(const model::Row&, const RowList&, const RowList&)>& visit) {
  constexpr std::size_t kRowsInLot = 500;
  const auto key_of = [&](std::size_t row) {
    return row < left.rows ? values_at(left, row, left_keys)
                           : values_at(right, row - left.rows, right_keys);
  };
  std::vector<RowList> lots(1 + (left.rows + right.rows) / kRowsInLot);
  for (std::size_t row = 0; row < left.rows + right.rows; ++row)
    lots[hash_of(key_of(row)) % lots.size()].push_back(row);

  for (const RowList& lot : lots) {
    std::map<model::Row, std::pair<RowList, RowList>, KeyOrder> groups;
    for (const std::size_t row : lot) {
      auto& [on_left, on_right] = groups[key_of(row)];
      row < left.rows ? on_left.push_back(row) : on_right.push_back(row - left.rows);
    }
    for (const auto& [key, sides] : groups) visit(key, sides.first, sides.second);
  }
}

}  // namespace revenant::properties::reference
