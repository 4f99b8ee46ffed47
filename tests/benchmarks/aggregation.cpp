// Segmented aggregation beside hash aggregation, on the shape of Presto's benchmark: 100 pages of
// 1,000 rows, counted and summed by the segment's number as text and the page's number.

#include "engine/operators/aggregation.h"

#include "sim/kernel/check.h"
#include "tests/benchmarks/engine_benchmarks.h"
#include "tests/benchmarks/medians.h"

namespace revenant::benchmarks {
namespace {

constexpr std::int64_t kPages = 100;
constexpr std::int64_t kPageRows = 1000;

const model::Schema kShape{{"segment", model::Type::text},
                           {"page", model::Type::bigint},
                           {"position", model::Type::bigint}};

std::vector<model::Page> pages_with(std::int64_t rows_per_segment) {
  std::vector<model::Page> pages(kPages, model::Page::empty(kShape));
  for (std::int64_t row = 0; row < kPages * kPageRows; ++row)
    pages[row / kPageRows].add_row(
        {std::to_string(row / rows_per_segment), row / kPageRows, row % kPageRows});
  return pages;
}

struct Totals final : engine::PageSink {
  engine::Fallible<> add(const model::Page& page) override {
    groups += page.rows;
    for (std::size_t row = 0; row < page.rows; ++row) {
      rows += page.columns[2].integer(row);
      sum += page.columns[3].integer(row);
    }
    return {};
  }
  engine::Fallible<> finish() override { return {}; }

  std::size_t groups = 0;
  std::int64_t rows = 0;
  std::int64_t sum = 0;
};

struct Cost {
  double seconds = 0;
  double peak_bytes = 0;
  std::size_t groups = 0;
};

Cost cost_of(const std::vector<model::Page>& pages, bool segmented) {
  using Function = model::AggregateCall::Function;
  engine::Aggregation aggregation{{{0, 1}, {{Function::count, 2}, {Function::sum, 2}}}};
  if (segmented) aggregation.pre_grouped = {0};
  const sim::KnobValues knobs;
  engine::MemoryPool memory(SIZE_MAX);
  const engine::OperatorContext context{knobs, memory};
  Totals totals;
  const double seconds = seconds_for([&] {
    const auto sink =
        (segmented ? engine::make_segmented_aggregation : engine::make_hash_aggregation)(
            aggregation, kShape, context, totals);
    for (const model::Page& page : pages)
      sim::check(sink->add(page).has_value(), "a page is taken");
    sim::check(sink->finish().has_value(), "the groups are emitted");
  });
  sim::check(
      totals.rows == kPages * kPageRows && totals.sum == kPages * kPageRows * (kPageRows - 1) / 2,
      "every row was aggregated");
  return {seconds, static_cast<double>(memory.peak()), totals.groups};
}

}  // namespace

void segmented_aggregation(benchmark::State& state) {
  const std::vector<model::Page> pages = pages_with(state.range(0));
  Medians medians;
  while (state.KeepRunning()) {
    const Cost segmented = cost_of(pages, true);
    const Cost hash = cost_of(pages, false);
    sim::check(segmented.groups == hash.groups, "both find the same groups");
    medians.add("segmented_ms", 1000 * segmented.seconds);
    medians.add("hash_ms", 1000 * hash.seconds);
    medians.add("time_ratio", segmented.seconds / hash.seconds);
    medians.add("memory_ratio", segmented.peak_bytes / hash.peak_bytes);
  }
  medians.report(state);
}

}  // namespace revenant::benchmarks
