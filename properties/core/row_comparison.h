#pragma once

#include <vector>

#include "model/data/page.h"

namespace revenant::properties {

/// Equal, or doubles within 1e-9 of each other, relative or absolute.
[[nodiscard]] bool agree(const model::Value& left, const model::Value& right);

/// Orders by the columns that are not doubles, and then by those that are.
void sort_rows(model::Page& rows);
void sort_rows(std::vector<model::Row>& rows);

/// Positions, in ascending order.
struct RowDifference {
  std::vector<model::RowIndex> missing;  ///< Among the expected rows.
  std::vector<model::RowIndex> extra;    ///< Among the actual ones.
};

/// Compares two sorted multisets of rows.
[[nodiscard]] RowDifference compare_rows(const model::Page& expected, const model::Page& actual);
[[nodiscard]] RowDifference compare_rows(const std::vector<model::Row>& expected,
                                         const std::vector<model::Row>& actual);

}  // namespace revenant::properties
