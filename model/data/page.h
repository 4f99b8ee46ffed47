#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/data/column.h"

namespace revenant::model {

using RowIndex = std::uint32_t;

/// Some rows, column by column. There may be rows and no columns, as for `count(*)`.
struct Page {
  std::vector<Column> columns;
  std::size_t rows = 0;

  [[nodiscard]] static Page empty(const Schema& schema);

  [[nodiscard]] Row row(std::size_t index) const;
  void add_row(const Row& values);

  /// The given rows, in the given order.
  [[nodiscard]] Page select(std::span<const RowIndex> chosen) const;
};

/// A whole table in memory.
struct Table {
  Schema schema;
  Page data;
  std::vector<std::string>
      why_text{};  ///< Of a CSV file's columns that look like numbers; else empty.
  std::vector<std::string> notes{};  ///< What the user should know about how it was read.
};

}  // namespace revenant::model
