#pragma once

#include <vector>

#include "model/data/value.h"

namespace revenant::properties {

/// Equal, or doubles within 1e-9 of each other, relative or absolute.
[[nodiscard]] bool agree(const model::Value& left, const model::Value& right);

/// Orders by the columns that are not doubles, and then by those that are.
void sort_rows(std::vector<model::Row>& rows);

struct RowDifference {
  std::vector<const model::Row*> missing;
  std::vector<const model::Row*> extra;
};

/// Compares two sorted multisets of rows. The result points into them.
[[nodiscard]] RowDifference compare_rows(const std::vector<model::Row>& expected,
                                         const std::vector<model::Row>& actual);

}  // namespace revenant::properties
