#include "model/table/relation.h"

#include <algorithm>

#include "model/table/layout.h"

namespace revenant::model {
namespace {

bool is_below(const Value& left, const Value& right) { return compare(left, right) < 0; }

}  // namespace

std::vector<Bucket> partitions_of(const Partitioning& partitioning, const Page& rows,
                                  std::uint64_t turn) {
  const auto& [function, count, columns, bounds] = partitioning;
  if (function == Partitioning::Function::hash) return buckets_of(rows, columns, count);
  std::vector<Bucket> found(rows.rows);
  for (std::size_t row = 0; row < rows.rows; ++row) {
    if (function == Partitioning::Function::round_robin) {
      found[row] = static_cast<Bucket>((turn % count + row) % count);
      continue;
    }
    const Value value = rows.columns[columns.front()].value(row);
    found[row] = static_cast<Bucket>(
        std::upper_bound(bounds.begin(), bounds.end(), value, is_below) - bounds.begin());
  }
  return found;
}

std::uint32_t partition_count_for(double bytes) {
  constexpr double kMeanPartition = 1 << 20;
  std::uint32_t count = 8;
  while (count < 256 && bytes > count * kMeanPartition) count *= 2;
  return count;
}

std::vector<Value> even_bounds(const Column& column, std::size_t rows, std::uint32_t count) {
  std::vector<Value> values;
  for (std::size_t row = 0; row < rows; ++row) {
    if (!column.is_null(row)) values.push_back(column.value(row));
  }
  std::stable_sort(values.begin(), values.end(), is_below);
  std::vector<Value> bounds;
  for (std::size_t i = 1; i < count && !values.empty(); ++i)
    bounds.push_back(values[i * values.size() / count]);
  return bounds;
}

}  // namespace revenant::model
