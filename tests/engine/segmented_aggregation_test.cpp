#include <fmt/format.h>
#include <rapidcheck.h>

#include "engine/operators/aggregation/aggregation.h"
#include "model/csv/writer.h"
#include "tests/support/matchers.h"
#include "tests/support/seeded_property.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

using Keys = std::vector<std::optional<double>>;
using Flushes = std::vector<std::string>;

/// Counts rows by (other, key), or by key alone if it streams. The columns are in another order
/// than the keys, so that mixing the two up shows.
class Aggregator final : engine::PageSink {
 public:
  explicit Aggregator(model::Channels keys = {1, 0}, model::Channels pre_grouped = {0},
                      std::int64_t threshold = 0)
      : aggregation_{
            {std::move(keys), {{}}}, engine::Aggregation::Phase::single, std::move(pre_grouped)} {
    knobs_.set(engine::settings::flush_threshold, threshold);
    const auto make = aggregation_.pre_grouped.empty() ? engine::make_hash_aggregation
                                                       : engine::make_segmented_aggregation;
    operator_ = make(aggregation_, schema_, context_, *this);
  }

  /// Each flush, as "key×count" for each of its groups. The other key cycles through `others`
  /// values.
  Flushes run(const std::vector<Keys>& pages, std::int64_t others = 1) {
    std::int64_t rows = 0;
    for (const Keys& keys : pages) {
      model::Page page = model::Page::empty(schema_);
      for (const auto& key : keys)
        page.add_row({key ? model::Value{*key} : model::Value{}, rows++ % others});
      EXPECT_TRUE(operator_->add(page));
    }
    EXPECT_TRUE(operator_->finish());
    return flushes_;
  }

  engine::MemoryPool memory{SIZE_MAX};

 private:
  engine::Fallible<> add(const model::Page& page) override {
    const model::Column& key = page.columns[page.columns.size() - 2];
    std::vector<std::string> groups(page.rows);
    for (std::size_t row = 0; row < page.rows; ++row)
      groups[row] = fmt::format("{}×{}", key.is_null(row) ? "null" : fmt::to_string(key.real(row)),
                                page.columns.back().integer(row));
    flushes_.push_back(fmt::to_string(fmt::join(groups, " ")));
    return {};
  }
  engine::Fallible<> finish() override { return {}; }

  model::Schema schema_{{"key", model::Type::float8}, {"other", model::Type::bigint}};
  engine::Aggregation aggregation_;
  sim::KnobValues knobs_;
  engine::OperatorContext context_{knobs_, memory};
  std::unique_ptr<engine::PageSink> operator_;
  Flushes flushes_;
};

void expect_flushes(const std::vector<Keys>& pages, const Flushes& expected) {
  EXPECT_EQ(Aggregator().run(pages), expected) << "segmented";
  EXPECT_EQ(Aggregator({0}).run(pages), expected) << "streaming";
}

const std::vector<Keys> kWorkedExample{{1, 1, 1, 2, 2}, {2, 3, 4, 5, 5}, {6, 6, 7, 7, 7}};

TEST(SegmentedAggregation, FlushesAllButTheLastSegmentOfEachPage) {
  expect_flushes(kWorkedExample, {"1×3", "2×3 3×1 4×1", "5×2 6×2", "7×3"});
}

TEST(SegmentedAggregation, HandlesSegmentsThatEndAtBeforeAndAfterAPagesEnd) {
  expect_flushes({{1, 1, 1, 1}, {2, 2, 2, 2}, {2, 2, 3, 3}}, {"1×4", "2×6", "3×2"});
  expect_flushes({{1, 1, 2, 2}, {2, 2, 2, 2}, {2, 3, 3, 4, 5, 5}}, {"1×2", "2×7 3×2 4×1", "5×2"});
  expect_flushes({{1, 1, 1}, {1, 1, 1}, {1, 1, 1}}, {"1×9"});
  expect_flushes({{1, 2, 3}}, {"1×1 2×1", "3×1"});
  expect_flushes({{1}, {2}, {2}, {3}}, {"1×1", "2×2", "3×1"});
}

TEST(SegmentedAggregation, KeepsNullsNansAndZerosTogetherAcrossPages) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  expect_flushes({{0.0}, {-0.0, 0.0, nan}, {-nan, nan}, {nan, std::nullopt}, {std::nullopt}},
                 {"0×3", "nan×4", "null×2"});
  expect_flushes({{0.0}, {std::nullopt}}, {"0×1", "null×1"});
}

TEST(SegmentedAggregation, IgnoresEmptyPages) {
  expect_flushes({{}, {1}, {}, {1, 2}, {}}, {"1×2", "2×1"});
  expect_flushes({{}}, {});
  expect_flushes({}, {});
}

TEST(SegmentedAggregation, WaitsForItsFlushThreshold) {
  EXPECT_THAT(Aggregator({1, 0}, {0}, 3).run(kWorkedExample),
              ElementsAre("1×3 2×3 3×1 4×1", "5×2 6×2 7×3"));
}

TEST(SegmentedAggregation, RefusesPreGroupedKeysThatAreNoGroupingKeys) {
  EXPECT_THAT(message_of<sim::CheckFailed>([] { const Aggregator wrong({1}, {0}); }),
              HasSubstr("pre-grouped keys are among the grouping keys"));
}

TEST(SegmentedAggregation, GivesTheGroupsOfHashAggregationHoweverPagesAreCut) {
  check_property(200, [](const std::vector<std::vector<bool>>& starts_segment,
                         std::uint8_t threshold) {
    std::vector<Keys> pages;
    double key = 0;
    for (const std::vector<bool>& page : starts_segment) {
      pages.emplace_back();
      for (const bool is_new : page) pages.back().emplace_back(is_new && key < 300 ? ++key : key);
    }
    const auto all = [](const Flushes& flushes) { return fmt::to_string(fmt::join(flushes, " ")); };
    RC_ASSERT(all(Aggregator({1, 0}, {0}, threshold % 8).run(pages, 3)) ==
              all(Aggregator({1, 0}, {}).run(pages, 3)));
  });
}

TEST(SegmentedAggregation, HoldsOnlyAPageOfGroups) {
  std::vector<Keys> pages(50);
  for (int key = 0; key < 1000; ++key) pages[key / 20].emplace_back(key);
  Aggregator segmented;
  Aggregator hash({1, 0}, {});
  EXPECT_EQ(segmented.run(pages).size(), 51);
  EXPECT_EQ(hash.run(pages).size(), 1);
  EXPECT_LT(20 * segmented.memory.peak(), hash.memory.peak());
}

TEST(SegmentedAggregation, ABucketOfSeveralSortedFilesGivesEachGroupOnce) {
  const QueryRun run = simulate(library_scenario(
      "segmented.json", {"knobs.scan.page_rows=3", "settings.hive.max_split_size=100", R"json(sql=[
      "INSERT INTO samples SELECT * FROM samples",
      "SELECT count(*) AS sensors, sum(n) AS samples FROM (SELECT sensor, count(*) AS n FROM samples GROUP BY sensor) s"])json"}));
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_EQ(run.table("result"), "sensors,samples\n40,1200\n");
}

}  // namespace
}  // namespace revenant::testing
