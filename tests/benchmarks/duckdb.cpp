#include "tests/benchmarks/duckdb.h"

#include <cstdio>
#include <filesystem>

#include <fmt/core.h>

#include "reports/formats/terminal_text.h"
#include "sim/kernel/check.h"

namespace revenant::benchmarks {

std::optional<QueryCost> cost_in_duckdb(const std::string& set_up, const std::string& query) {
  using reports::shell_word;
  const std::string python = REVENANT_SOURCE_DIR "/build/duckdb/bin/python";
  if (!std::filesystem::exists(python)) return std::nullopt;
  const std::string command =
      fmt::format("{} {} {} {}", shell_word(python),
                  shell_word(REVENANT_SOURCE_DIR "/tests/benchmarks/duckdb_peer.py"),
                  shell_word(set_up), shell_word(query));
  // NOLINTNEXTLINE(bugprone-command-processor): every word is quoted.
  FILE* const output = popen(command.c_str(), "r");
  QueryCost cost;
  sim::check(output != nullptr && std::fscanf(output, "%lf", &cost.seconds) == 1, "DuckDB ran");
  for (std::int64_t number = 0; std::fscanf(output, "%ld", &number) == 1;)
    cost.checksum.push_back(number);
  pclose(output);
  return cost;
}

}  // namespace revenant::benchmarks
