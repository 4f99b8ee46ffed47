// The engine's operators beside DuckDB. Both sides end in the same checksum over their output.

#include <fmt/core.h>

#include "engine/operators/aggregation/aggregation.h"
#include "engine/operators/hash_join.h"
#include "sim/kernel/check.h"
#include "tests/benchmarks/benchmarks.h"
#include "tests/benchmarks/duckdb.h"
#include "tests/benchmarks/medians.h"

namespace revenant::benchmarks {
namespace {

constexpr std::int64_t kPageRows = 1000;

using Pages = std::vector<model::Page>;

template <class MakeRow>
Pages pages_of(const model::Schema& schema, std::int64_t rows, const MakeRow& make_row) {
  Pages pages(rows / kPageRows, model::Page::empty(schema));
  for (std::int64_t row = 0; row < rows; ++row) pages[row / kPageRows].add_row(make_row(row));
  return pages;
}

/// The number of rows, and the sums of two columns.
struct Checksum final : engine::PageSink {
  Checksum(std::size_t first, std::size_t second) : columns{first, second} {}

  engine::Fallible<> add(const model::Page& page) override {
    sums[0] += static_cast<std::int64_t>(page.rows);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const model::Column& column = page.columns[columns.at(i)];
      std::int64_t sum = 0;
      for (std::size_t row = 0; row < page.rows; ++row) sum += column.integer(row);
      sums[i + 1] += sum;
    }
    return {};
  }
  engine::Fallible<> finish() override { return {}; }

  std::array<std::size_t, 2> columns;
  std::vector<std::int64_t> sums{0, 0, 0};
};

void pour(const Pages& pages, engine::PageSink& sink) {
  for (const model::Page& page : pages) sim::check(sink.add(page).has_value(), "a page is taken");
  sim::check(sink.finish().has_value(), "the operator ends");
}

/// Adds the median time of `work` under `name`, as DuckDB's is taken, and its ratio to `peer`.
template <class Work>
void compare(const std::string& name, const std::optional<QueryCost>& peer, Medians& medians,
             const Work& work) {
  std::array<double, 15> times{};
  for (double& seconds : times) {
    std::vector<std::int64_t> checksum;
    seconds = seconds_for([&] { checksum = work(); });
    sim::check(!peer || checksum == peer->checksum, "both sides give the same result");
  }
  std::sort(times.begin(), times.end());
  medians.add(name + "_ms", 1000 * times[times.size() / 2]);
  if (!peer) return;
  medians.add("duckdb_ms", 1000 * peer->seconds);
  medians.add(name + "/duckdb", times[times.size() / 2] / peer->seconds);
}

void report_beside_duckdb(Medians& medians, benchmark::State& state) {
  medians.report(state);
  if (!state.counters.contains("duckdb_ms"))
    state.SetLabel("DuckDB is not installed, so there is no ratio");
}

}  // namespace

// Presto's shape: 100 pages, counted and summed by the segment's number as text and the page's
// number.
void aggregation(benchmark::State& state) {
  using Function = model::AggregateCall::Function;
  const std::int64_t rows_per_segment = state.range(0);
  const model::Schema shape{{"segment", model::Type::text},
                            {"page", model::Type::bigint},
                            {"position", model::Type::bigint}};
  const Pages pages = pages_of(shape, 100'000, [&](std::int64_t row) {
    return model::Row{std::to_string(row / rows_per_segment), row / kPageRows, row % kPageRows};
  });
  const sim::KnobValues knobs;
  Medians medians;
  while (state.KeepRunning()) {
    const auto peer = cost_in_duckdb(
        fmt::format(
            "CREATE TABLE t AS SELECT (range // {})::VARCHAR AS segment, range // 1000 AS page, "
            "range % 1000 AS place FROM range(100000)",
            rows_per_segment),
        "SELECT count(*), sum(n), sum(s) FROM (SELECT count(place) AS n, sum(place) AS s FROM t "
        "GROUP BY segment, page)");
    std::array<double, 2> bytes{};
    for (const bool is_segmented : {false, true}) {
      engine::Aggregation step{{{0, 1}, {{Function::count, 2}, {Function::sum, 2}}}};
      if (is_segmented) step.pre_grouped = {0};
      const auto make =
          is_segmented ? engine::make_segmented_aggregation : engine::make_hash_aggregation;
      compare(is_segmented ? "segmented" : "hash", peer, medians, [&] {
        engine::MemoryPool memory(SIZE_MAX);
        const engine::OperatorContext context{knobs, memory};
        Checksum checksum(2, 3);
        pour(pages, *make(step, shape, context, checksum));
        bytes.at(is_segmented ? 1 : 0) = static_cast<double>(memory.peak());
        return checksum.sums;
      });
    }
    medians.add("memory_ratio", bytes[1] / bytes[0]);
  }
  report_beside_duckdb(medians, state);
}

// Each left row matches one right row. DuckDB indexes an array by keys that are dense, and hashes
// others.
void hash_join(benchmark::State& state) {
  const std::int64_t gap = state.range(0);
  const model::Schema side{{"key", model::Type::bigint}, {"value", model::Type::bigint}};
  const Pages left = pages_of(side, 1'000'000, [&](std::int64_t row) {
    return model::Row{row * 7919 % 100'000 * gap, row};
  });
  const Pages right = pages_of(side, 100'000, [&](std::int64_t row) {
    return model::Row{row * gap, row};
  });
  const model::Join step{.left_keys = {0}, .right_keys = {0}};
  const sim::KnobValues knobs;
  Medians medians;
  while (state.KeepRunning()) {
    const auto peer = cost_in_duckdb(
        fmt::format("CREATE TABLE l AS SELECT range * 7919 % 100000 * {0} AS k, range AS v FROM "
                    "range(1000000);"
                    "CREATE TABLE r AS SELECT range * {0} AS k, range AS v FROM range(100000)",
                    gap),
        "SELECT count(*), sum(l.v), sum(r.v) FROM l JOIN r USING (k)");
    compare("join", peer, medians, [&] {
      engine::MemoryPool memory(SIZE_MAX);
      engine::JoinTable table(step, side, memory);
      pour(right, table);
      Checksum checksum(1, 3);
      engine::JoinProbe probe(step, side, table, {knobs, memory}, checksum);
      pour(left, probe);
      return checksum.sums;
    });
  }
  report_beside_duckdb(medians, state);
}

}  // namespace revenant::benchmarks
