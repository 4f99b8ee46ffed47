#pragma once

#include <span>
#include <vector>

#include "model/data/column.h"

namespace revenant::model {

/// Positions of columns.
using Channels = std::vector<std::size_t>;

/// The positions from 0 up to but not including `count`.
[[nodiscard]] Channels first_channels(std::size_t count);

/// Some rows, column by column. There may be rows and no columns, as for `count(*)`.
struct Page {
  std::vector<Column> columns;
  std::size_t rows = 0;

  [[nodiscard]] static Page empty(const Schema& schema);

  [[nodiscard]] Row row(std::size_t index) const;
  /// These take many times the page's memory.
  [[nodiscard]] std::vector<Row> all_rows() const;
  void add_row(const Row& values);

  /// The given rows, in the given order.
  [[nodiscard]] Page select(std::span<const RowIndex> chosen) const;
  [[nodiscard]] Page slice(std::size_t first, std::size_t count) const;
  /// Appends `count` rows from `first` on of `source`, which has the same types.
  void add_range(const Page& source, std::size_t first, std::size_t count);
  void clear();
  [[nodiscard]] std::size_t bytes() const;

  /// Orders a row against a row of `other` by the columns `keys` of both.
  [[nodiscard]] int compare(const Channels& keys, std::size_t row, const Page& other,
                            std::size_t other_row) const;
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
