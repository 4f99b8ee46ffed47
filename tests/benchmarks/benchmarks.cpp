// Every iteration times Revenant and then its peer, and the counters are medians over iterations,
// so a machine that changes speed changes both sides of a ratio.

#include "tests/benchmarks/benchmarks.h"

#include <benchmark/benchmark.h>

#include "scenarios/query/run/query_workload.h"
#include "scenarios/runner/isolation.h"
#include "scenarios/spec/scenario_file.h"
#include "tests/benchmarks/medians.h"
#include "tests/benchmarks/request_reply.h"

namespace revenant::benchmarks {
namespace {

constexpr std::int64_t kMessages = 1'000'000;

double messages_per_second(double (*run)(int, std::int64_t), int pairs) {
  const std::int64_t round_trips = kMessages / 2 / pairs;
  return static_cast<double>(2 * round_trips * pairs) / run(pairs, round_trips);
}

scenarios::QueryScenario benchmark_scenario() {
  static const scenarios::Registry registry = scenarios::Registry::built_in();
  const scenarios::ScenarioFile file(benchmark_scenario_path(), {});
  return scenarios::read_query({file.scenario(), file.folder(), registry});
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
    const double theirs = messages_per_second(simgrid_request_reply, pairs);
    medians.add("simgrid_messages/s", theirs);
    for (const auto& [name, run] : {std::pair("fixed", &revenant_request_reply),
                                    std::pair("random", &revenant_request_reply_with_jitter),
                                    std::pair("bare_fibers", &bare_request_reply)})
      medians.add(std::string(name) + "/simgrid", messages_per_second(run, pairs) / theirs);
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
    medians.add("simgrid_messages/run", seconds * messages_per_second(simgrid_request_reply, 100));
  }
  medians.report(state);
}

BENCHMARK(peak_memory)->ArgName("seeds")->Arg(1'000'000)->Iterations(1)->Unit(benchmark::kSecond);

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
BENCHMARK_CAPTURE(ten_times, buckets, "tables.orders.buckets", 1000)
    ->Iterations(5)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(ten_times, workers, "cluster.workers", 100)
    ->Iterations(5)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(ten_times, files, "tables.orders.files_per_bucket", 2)
    ->Iterations(5)
    ->Unit(benchmark::kSecond);
BENCHMARK(two_jobs)->Iterations(7)->Unit(benchmark::kSecond);
BENCHMARK(aggregation)
    ->ArgName("rows_per_segment")
    ->Arg(1)
    ->Arg(10)
    ->Arg(800)
    ->Arg(100'000)
    ->Iterations(7)
    ->Unit(benchmark::kSecond);
BENCHMARK(hash_join)
    ->ArgName("gap_between_keys")
    ->Arg(1)
    ->Arg(1'000'003)
    ->Iterations(7)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(cache_instructions, lookup, false)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(cache_instructions, eviction, true)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(program_run, boto3, "fenced.json", "python")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(program_run, delta_rs, "delta.json", "python")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(program_run, lance, "lance.json", "lance")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(real_class_run, v1, "hadoop-v1.json", "v1")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(real_class_run, v2, "hadoop-v2.json", "v2")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(real_class_run, manifest, "hadoop-manifest.json", "manifest")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(real_class_run, spark_protocol, "spark-protocol.json", "v1")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(state_reads, delta_rs, "delta-mixed.json", "python")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(state_reads, lance, "lance-mixed.json", "lance")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(state_reads, tensorstore, "tensorstore.json", "tensorstore")
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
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
