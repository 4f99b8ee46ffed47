#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/data/page.h"

namespace revenant::engine {

using GroupIndex = std::uint32_t;

/// Numbers distinct keys in the order they are first seen. NULL equals NULL, NaN equals NaN, and
/// the two zeros are equal.
class GroupTable {
 public:
  explicit GroupTable(const model::Schema& key_schema) : keys_(model::Page::empty(key_schema)) {}

  /// Sets `groups` to the group of each of `rows` rows of `keys`, and adds those that are new.
  void assign(std::span<const model::Column* const> keys, std::size_t rows,
              std::vector<GroupIndex>& groups);

  /// A row for each group.
  [[nodiscard]] const model::Page& keys() const { return keys_; }

 private:
  static constexpr GroupIndex kFree = UINT32_MAX;

  [[nodiscard]] bool matches(GroupIndex group, std::span<const model::Column* const> keys,
                             std::size_t row) const;
  void grow();

  model::Page keys_;
  std::vector<std::uint64_t> group_hashes_;
  std::vector<std::uint64_t> row_hashes_;
  std::vector<GroupIndex> slots_ = std::vector<GroupIndex>(16, kFree);  ///< Open addressing.
};

}  // namespace revenant::engine
