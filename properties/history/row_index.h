#pragma once

#include "properties/history/table_history.h"

namespace revenant::properties {

/// One row of one operation.
struct RowId {
  OperationId author{};
  std::size_t position = 0;

  friend auto operator<=>(const RowId&, const RowId&) = default;
};

/// A table as a sorted multiset.
using RowIds = std::vector<RowId>;

[[nodiscard]] RowIds plus(const RowIds& rows, const RowIds& more);
[[nodiscard]] RowIds minus(const RowIds& rows, const RowIds& fewer);

/// Finds out who wrote the rows that a reader got. `history` must outlive it.
class RowIndex {
 public:
  struct Found {
    RowIds rows;
    std::size_t strays = 0;  ///< Rows that no operation wrote.
  };

  explicit RowIndex(const TableHistory& history) : history_(history) {}

  [[nodiscard]] Found find(std::vector<model::Row> rows) const;
  [[nodiscard]] RowIds rows_of(OperationId author) const;

  /// Those of `table` that the operation takes away, if it is computed on `table`.
  [[nodiscard]] RowIds replaced_by(OperationId operation, const RowIds& table) const;

  [[nodiscard]] RowKey key_of(RowId row) const { return history_[row.author].keys[row.position]; }

  /// "initial [1, 2], upsert-3 [4]", by the rows' keys; or "no rows".
  [[nodiscard]] std::string text(const RowIds& rows) const;

  /// The same for any answer.
  [[nodiscard]] std::string text(const Reading& reading) const;

 private:
  const TableHistory& history_;
};

}  // namespace revenant::properties
