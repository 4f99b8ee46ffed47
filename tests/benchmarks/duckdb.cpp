#include "tests/benchmarks/duckdb.h"

#include <filesystem>
#include <sstream>

#include "sim/kernel/check.h"
#include "tests/benchmarks/child_output.h"

namespace revenant::benchmarks {

std::optional<QueryCost> cost_in_duckdb(const std::string& set_up, const std::string& query) {
  const std::string python = REVENANT_SOURCE_DIR "/build/duckdb/bin/python";
  if (!std::filesystem::exists(python)) return std::nullopt;
  std::istringstream output(
      output_of({python, REVENANT_SOURCE_DIR "/tests/benchmarks/duckdb_peer.py", set_up, query}));
  QueryCost cost;
  output >> cost.seconds;
  sim::check(!output.fail(), "DuckDB gives its time");
  for (std::int64_t number = 0; output >> number;) cost.checksum.push_back(number);
  return cost;
}

}  // namespace revenant::benchmarks
