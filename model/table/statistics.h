#pragma once

#include <cstdint>
#include <vector>

#include "model/data/value.h"

namespace revenant::model {

struct ColumnStatistics {
  std::uint64_t nulls = 0;
  Value least;  ///< NULL if every value is.
  Value greatest;
};

/// What a job reports about the rows that it wrote.
struct Statistics {
  std::uint64_t rows = 0;
  std::uint64_t files = 0;
  std::vector<ColumnStatistics> columns{};
};

}  // namespace revenant::model
