#include "properties/core/row_comparison.h"

#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

std::pair<std::size_t, std::size_t> missing_and_extra(std::vector<model::Row> expected,
                                                      std::vector<model::Row> actual) {
  properties::sort_rows(expected);
  properties::sort_rows(actual);
  const auto difference = properties::compare_rows(expected, actual);
  return {difference.missing.size(), difference.extra.size()};
}

TEST(RowComparison, CountsRowsAsAMultiset) {
  EXPECT_THAT(missing_and_extra({{"a"}, {"a"}, {"b"}}, {{"b"}, {"a"}, {"b"}, {"b"}}),
              ::testing::Pair(1, 2));
  EXPECT_THAT(missing_and_extra({{model::Value{}}}, {{""}}), ::testing::Pair(1, 1));
}

TEST(RowComparison, SortsByEveryColumnButTheDoublesFirst) {
  const std::string stem(30, 'x');
  const std::vector<model::Row> sorted{{2.0, std::int64_t{-1}, "é"},
                                       {9.0, std::int64_t{0}, ""},
                                       {1.0, std::int64_t{0}, stem + "a"},
                                       {0.0, std::int64_t{0}, stem + "b"},
                                       {3.0, std::int64_t{0}, stem + "b"},
                                       {0.0, std::int64_t{0}, "é"},
                                       {0.0, std::int64_t{0}, {}},
                                       {0.0, std::int64_t{256}, ""},
                                       {0.0, {}, ""},
                                       {{}, std::int64_t{-5}, ""}};
  std::vector<model::Row> rows(sorted.rbegin(), sorted.rend());
  properties::sort_rows(rows);
  EXPECT_EQ(rows, sorted);
  model::Page page = model::Page::empty(
      {{"a", model::Type::float8}, {"b", model::Type::bigint}, {"c", model::Type::text}});
  for (const model::Row& row : std::vector(sorted.rbegin(), sorted.rend())) page.add_row(row);
  properties::sort_rows(page);
  EXPECT_EQ(page.all_rows(), sorted);
}

TEST(RowComparison, AllowsDoublesOnePartInABillion) {
  EXPECT_TRUE(properties::agree(1e12, 1e12 + 100));
  EXPECT_TRUE(properties::agree(0.0, 1e-10));
  EXPECT_TRUE(properties::agree(std::nan(""), std::nan("")));
  EXPECT_FALSE(properties::agree(1.0, 1.0 + 1e-8));
  EXPECT_FALSE(properties::agree(HUGE_VAL, 1e308));
}

TEST(RowComparison, PairsRowsThatRoundingHasPutInAnotherOrder) {
  EXPECT_THAT(missing_and_extra({{1.0, 5.0}, {1.0 + 1e-12, 3.0}}, {{1.0 + 1e-12, 5.0}, {1.0, 3.0}}),
              ::testing::Pair(0, 0));
}

}  // namespace
}  // namespace revenant::testing
