#pragma once

#include <benchmark/benchmark.h>

namespace revenant::benchmarks {

/// Its argument is the number of rows in a segment.
void segmented_aggregation(benchmark::State& state);

/// `sql` reads the tables `customer` and `orders`, and `settings` is a JSON object.
void ten_times_the_rows(benchmark::State& state, const char* sql, const char* settings);

}  // namespace revenant::benchmarks
