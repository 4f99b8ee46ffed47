#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace revenant::benchmarks {

struct QueryCost {
  double seconds = 0;
  std::vector<std::int64_t> checksum;
};

/// What `query`, which gives one row of integers, takes on one thread after `set_up`. None if
/// `./dev bench` could not install DuckDB.
[[nodiscard]] std::optional<QueryCost> cost_in_duckdb(const std::string& set_up,
                                                      const std::string& query);

}  // namespace revenant::benchmarks
