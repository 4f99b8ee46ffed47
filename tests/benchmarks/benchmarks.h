#pragma once

#include <string>

#include <benchmark/benchmark.h>

namespace revenant::benchmarks {

/// Its argument is the number of rows in a segment.
void aggregation(benchmark::State& state);

/// Its argument is the distance between neighbouring keys.
void hash_join(benchmark::State& state);

/// The instructions of a hit, or of a miss with its eviction, in a small and in a large cache.
void cache_instructions(benchmark::State& state, bool evicts);

/// `sql` reads the tables `customer` and `orders`, and `settings` is a JSON object.
void ten_times_the_rows(benchmark::State& state, const char* sql, const char* settings);

/// One run with `key` at ten times `small`, beside one with it at `small`.
void ten_times(benchmark::State& state, const char* key, int small);

/// `--jobs 2` beside two processes with half the seeds each.
void two_jobs(benchmark::State& state);

/// The peak memory of a sweep of 1,000 seeds, and of as many as its argument.
void peak_memory(benchmark::State& state);

/// A shipped program's `scenario`, with the interpreter in the folder `python` of build/.
void program_run(benchmark::State& state, const char* scenario, const char* python);
void state_reads(benchmark::State& state, const char* scenario, const char* python);
void real_class_run(benchmark::State& state, const char* scenario, const char* model);

/// REVENANT_BENCH_SCENARIO names another scenario than the README's.
[[nodiscard]] std::string benchmark_scenario_path();

}  // namespace revenant::benchmarks
