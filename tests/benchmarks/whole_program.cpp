// Whole processes of `revenant run`, beside others of another size.

#include <cstdlib>
#include <future>

#include <fmt/core.h>

#include "tests/benchmarks/benchmarks.h"
#include "tests/benchmarks/child_output.h"
#include "tests/benchmarks/medians.h"

namespace revenant::benchmarks {
namespace {

struct Usage {
  double seconds = 0;
  double megabytes = 0;
};

/// The peak of `revenant run WORDS`. GNU time counts it, since a child of our own would inherit our
/// peak, which is above a sweep's.
double peak_megabytes(Words words) {
  words.insert(words.begin(),
               {"/usr/bin/time", "--format= %M", "--output=/dev/stdout", REVENANT_PROGRAM, "run"});
  const std::string output = output_of(words);
  return std::stod(output.substr(output.rfind(' '))) / 1024;
}

/// Runs each of `commands` at the same time. The memory is that of the largest process.
Usage usage_of(const std::vector<Words>& commands) {
  Usage total;
  total.seconds = seconds_for([&] {
    std::vector<std::future<double>> peaks;
    peaks.reserve(commands.size());
    for (const Words& words : commands)
      peaks.push_back(std::async(std::launch::async, peak_megabytes, words));
    for (auto& peak : peaks) total.megabytes = std::max(total.megabytes, peak.get());
  });
  return total;
}

Usage usage_of_one_run(const Words& assignments) {
  Words words{REVENANT_SOURCE_DIR "/scenarios/library/orders.json", "--seed=1",
              "--set=faults=none"};
  for (const std::string& assignment : assignments) words.push_back("--set=" + assignment);
  return usage_of({words});
}

/// Of the rows, ten in eleven are orders and the rest their customers.
Words with_rows(int rows, const std::string& sql, const std::string& settings) {
  const int customers = rows / 11;
  const std::string tables = fmt::format(R"({{
      "customer": {{"generate": {{"rows": {0}, "columns": {{"custkey": {{"distribution": "sequential"}}, "name": {{"prefix": "customer-"}}}}}},
                   "bucketed_by": "custkey", "buckets": 8}},
      "orders": {{"generate": {{"rows": {1}, "columns": {{"id": {{"distribution": "sequential"}}, "custkey": {{"max": {0}}}, "cents": {{"max": 99999}}}}}},
                 "bucketed_by": "custkey", "buckets": 8}}}})",
                                         customers, rows - customers);
  return {"tables=" + tables, "sql=" + sql, "settings=" + settings};
}

void compare_sizes(benchmark::State& state, const Words& smaller, const Words& larger) {
  Medians medians;
  while (state.KeepRunning()) {
    const Usage small = usage_of_one_run(smaller);
    const Usage large = usage_of_one_run(larger);
    medians.add("seconds", large.seconds);
    medians.add("MB", large.megabytes);
    medians.add("time_ratio", large.seconds / small.seconds);
    medians.add("memory_ratio", large.megabytes / small.megabytes);
  }
  medians.report(state);
}

}  // namespace

std::string benchmark_scenario_path() {
  const char* chosen = std::getenv("REVENANT_BENCH_SCENARIO");
  return chosen != nullptr ? chosen : REVENANT_SOURCE_DIR "/scenarios/library/orders.json";
}

void ten_times_the_rows(benchmark::State& state, const char* sql, const char* settings) {
  compare_sizes(state, with_rows(100'000, sql, settings), with_rows(1'000'000, sql, settings));
}

// Every bucket and file holds rows, so that the work grows with their number.
void ten_times(benchmark::State& state, const char* key, int small) {
  const auto with = [&](int value) {
    return Words{"tables.orders.generate.rows=50000", "tables.orders.bucketed_by=id",
                 "tables.orders.buckets=1000", "sql=SELECT id, count(*) FROM orders GROUP BY id",
                 fmt::format("{}={}", key, value)};
  };
  compare_sizes(state, with(small), with(10 * small));
}

void two_jobs(benchmark::State& state) {
  const std::string scenario = benchmark_scenario_path();
  Medians medians;
  while (state.KeepRunning()) {
    const Usage pooled = usage_of({{scenario, "--seeds=8000", "--jobs=2"}});
    const Usage apart = usage_of(
        {{scenario, "--seeds=1..4000", "--jobs=1"}, {scenario, "--seeds=4001..8000", "--jobs=1"}});
    medians.add("throughput_ratio", apart.seconds / pooled.seconds);
  }
  medians.report(state);
}

void peak_memory(benchmark::State& state) {
  const auto megabytes_after = [](std::int64_t seeds) {
    return usage_of({{benchmark_scenario_path(), fmt::format("--seeds={}", seeds)}}).megabytes;
  };
  while (state.KeepRunning()) {
    const double few = megabytes_after(1000);
    const double many = megabytes_after(state.range(0));
    state.counters = {{"MB_1000_seeds", few}, {"MB", many}, {"growth", many / few}};
  }
}

}  // namespace revenant::benchmarks
