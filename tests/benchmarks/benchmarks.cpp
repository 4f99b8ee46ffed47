// Every iteration times Revenant and then its peer, and the counters are medians over iterations,
// so a machine that changes speed changes both sides of a ratio.

#include <cstdlib>

#include <benchmark/benchmark.h>
#include <sys/resource.h>

#include "scenarios/query/query_workload.h"
#include "scenarios/query/scenario_file.h"
#include "scenarios/runner/checked_run.h"
#include "scenarios/runner/child_process.h"
#include "tests/benchmarks/engine_benchmarks.h"
#include "tests/benchmarks/medians.h"
#include "tests/benchmarks/request_reply.h"

namespace revenant::benchmarks {
namespace {

double messages_per_second(double (*run)(int, std::int64_t), int pairs, std::int64_t messages) {
  const std::int64_t round_trips = std::max<std::int64_t>(20, messages / 2 / pairs);
  return static_cast<double>(2 * round_trips * pairs) / run(pairs, round_trips);
}

/// REVENANT_BENCH_SCENARIO names another scenario than the README's.
scenarios::Scenario benchmark_scenario() {
  static const scenarios::Registry registry = scenarios::Registry::built_in();
  const char* chosen = std::getenv("REVENANT_BENCH_SCENARIO");
  const scenarios::ScenarioFile file(
      chosen != nullptr ? chosen : REVENANT_SOURCE_DIR "/scenarios/library/orders.json", {});
  return scenarios::read_scenario(file.scenario(), file.folder(), registry);
}

void run_seeds(const faults::Workload& workload, std::uint64_t count) {
  reports::Summary summary;
  for (std::uint64_t number = 1; number <= count; ++number) {
    scenarios::run_checked(workload, {sim::Seed{number}, number}, summary);
  }
  sim::check(summary.runs == count && summary.broken_runs == 0, "every run gave a verdict");
}

void request_reply(benchmark::State& state) {
  const auto pairs = static_cast<int>(state.range(0));
  Medians medians;
  while (state.KeepRunning()) {
    const double ours = messages_per_second(revenant_request_reply, pairs, 4'000'000);
    const double theirs = messages_per_second(simgrid_request_reply, pairs, 300'000);
    medians.add("messages/s", ours);
    medians.add("simgrid_messages/s", theirs);
    medians.add("times_simgrid", ours / theirs);
  }
  medians.report(state);
}

/// Set-up, swarm faults, drain and every judge.
void whole_runs(benchmark::State& state) {
  constexpr std::uint64_t kSeeds = 1000;
  const scenarios::QueryWorkload workload(benchmark_scenario());
  Medians medians;
  while (state.KeepRunning()) {
    const double seconds = seconds_for([&] { run_seeds(workload, kSeeds); }) / kSeeds;
    medians.add("runs/s", 1 / seconds);
    medians.add("simgrid_messages/run",
                seconds * messages_per_second(simgrid_request_reply, 100, 300'000));
  }
  medians.report(state);
}

void peak_memory(benchmark::State& state) {
  const auto megabytes_after = [](std::uint64_t seeds) {
    const auto measure = [&] {
      run_seeds(scenarios::QueryWorkload(benchmark_scenario()), seeds);
      rusage usage{};
      getrusage(RUSAGE_SELF, &usage);
      return std::to_string(usage.ru_maxrss);
    };
    return std::stod(scenarios::run_in_child(measure, std::chrono::hours(1)).reply) / 1024;
  };
  while (state.KeepRunning()) {
    const double few = megabytes_after(1000);
    const double many = megabytes_after(100'000);
    state.counters = {{"MB_1000_seeds", few}, {"MB_100000_seeds", many}, {"growth", many / few}};
  }
}

// Memory goes first, while the process that it forks is still small.
BENCHMARK(peak_memory)->Iterations(1)->Unit(benchmark::kSecond);
constexpr const char* kTotals =
    "SELECT custkey, name, count(*), sum(cents) FROM customer JOIN orders USING (custkey) GROUP BY "
    "custkey, name";

BENCHMARK_CAPTURE(ten_times_the_rows, colocated, kTotals, "{}")
    ->Iterations(5)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(ten_times_the_rows, streamed, kTotals, R"({"colocated_join": false})")
    ->Iterations(5)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(ten_times_the_rows, materialized, kTotals,
                  R"({"colocated_join": false, "batch_mode": true})")
    ->Iterations(5)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(ten_times_the_rows, copied, "SELECT * FROM orders", "{}")
    ->Iterations(5)
    ->Unit(benchmark::kSecond);
BENCHMARK(segmented_aggregation)
    ->ArgName("rows_per_segment")
    ->Arg(1)
    ->Arg(10)
    ->Arg(800)
    ->Arg(100'000)
    ->Iterations(101)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(cache_instructions, lookup, false)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(cache_instructions, eviction, true)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(whole_runs)->Iterations(7)->Unit(benchmark::kSecond);
BENCHMARK(request_reply)
    ->ArgName("pairs")
    ->Arg(1)
    ->Arg(100)
    ->Arg(10'000)
    ->Iterations(7)
    ->Unit(benchmark::kSecond);

}  // namespace
}  // namespace revenant::benchmarks

BENCHMARK_MAIN();
