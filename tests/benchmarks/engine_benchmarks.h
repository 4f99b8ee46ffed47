#pragma once

#include <benchmark/benchmark.h>

namespace revenant::benchmarks {

/// Its argument is the number of rows in a segment.
void segmented_aggregation(benchmark::State& state);

/// The instructions of a hit, or of a miss with its eviction, in a small and in a large cache.
void cache_instructions(benchmark::State& state, bool evicts);

/// `sql` reads the tables `customer` and `orders`, and `settings` is a JSON object.
void ten_times_the_rows(benchmark::State& state, const char* sql, const char* settings);

}  // namespace revenant::benchmarks
