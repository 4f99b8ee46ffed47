// One whole `revenant run` on a million input rows, beside one on a tenth of them.

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/kernel/check.h"
#include "tests/benchmarks/engine_benchmarks.h"
#include "tests/benchmarks/medians.h"

namespace revenant::benchmarks {
namespace {

struct Usage {
  double seconds = 0;
  double megabytes = 0;
};

/// Of the rows, ten in eleven are orders and the rest their customers.
Usage usage_of(int rows, const std::string& sql, const std::string& settings) {
  const int customers = rows / 11;
  const std::string tables = fmt::format(R"({{
      "customer": {{"generate": {{"rows": {0}, "columns": {{"custkey": {{"distribution": "sequential"}}, "name": {{"prefix": "customer-"}}}}}},
                   "bucketed_by": "custkey", "buckets": 8}},
      "orders": {{"generate": {{"rows": {1}, "columns": {{"id": {{"distribution": "sequential"}}, "custkey": {{"max": {0}}}, "cents": {{"max": 99999}}}}}},
                 "bucketed_by": "custkey", "buckets": 8}}}})",
                                         customers, rows - customers);
  std::vector<std::string> words{
      REVENANT_PROGRAM, "run", std::string(REVENANT_SOURCE_DIR) + "/scenarios/library/orders.json",
      "--seed", "1"};
  for (const std::string& assignment :
       {"tables=" + tables, "sql=" + sql, "settings=" + settings, std::string("faults=none")})
    words.insert(words.end(), {"--set", assignment});
  std::vector<char*> arguments(words.size() + 1);
  std::transform(words.begin(), words.end(), arguments.begin(),
                 [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  int status = -1;
  rusage usage{};
  const double seconds = seconds_for([&] {
    pid_t child = 0;
    if (posix_spawn(&child, arguments[0], &quiet, nullptr, arguments.data(), environ) == 0)
      wait4(child, &status, 0, &usage);
  });
  posix_spawn_file_actions_destroy(&quiet);
  sim::check(status == 0, "the run passes");
  return {seconds, static_cast<double>(usage.ru_maxrss) / 1024};
}

}  // namespace

void ten_times_the_rows(benchmark::State& state, const char* sql, const char* settings) {
  Medians medians;
  while (state.KeepRunning()) {
    const Usage small = usage_of(100'000, sql, settings);
    const Usage large = usage_of(1'000'000, sql, settings);
    medians.add("seconds", large.seconds);
    medians.add("MB", large.megabytes);
    medians.add("time_ratio", large.seconds / small.seconds);
    medians.add("memory_ratio", large.megabytes / small.megabytes);
  }
  medians.report(state);
}

}  // namespace revenant::benchmarks
