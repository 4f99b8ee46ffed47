#include "model/table/relation.h"

#include <algorithm>

#include <xxhash.h>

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
  std::ranges::stable_sort(values, is_below);
  std::vector<Value> bounds;
  for (std::size_t i = 1; i < count && !values.empty(); ++i)
    bounds.push_back(values[i * values.size() / count]);
  return bounds;
}

NodeKey node_key(std::string_view name) { return NodeKey{XXH3_64bits(name.data(), name.size())}; }

std::size_t owner_of(std::string_view relation, Bucket partition, std::span<const NodeKey> nodes) {
  const std::uint64_t seed =
      XXH3_64bits_withSeed(relation.data(), relation.size(), static_cast<std::uint64_t>(partition));
  std::size_t owner = 0;
  std::uint64_t best = 0;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const std::uint64_t score = XXH3_64bits_withSeed(&nodes[i], sizeof(NodeKey), seed);
    if (score < best) continue;
    best = score;
    owner = i;
  }
  return owner;
}

}  // namespace revenant::model
