#include <map>

#include "scenarios/spec/scenario_file.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

/// How often each value comes up in 6,000 rows of a generated column.
std::map<model::Value, int> histogram_of(const std::string& column, model::Type type) {
  const scenarios::QueryScenario scenario = orders(
      {"tables.orders.generate.rows=6000", "tables.orders.generate.columns.extra=" + column});
  const model::Column& values = scenario.tables.at("orders").content.data.columns.back();
  EXPECT_EQ(values.type(), type) << column;
  std::map<model::Value, int> counts;
  for (std::size_t row = 0; row < values.size(); ++row) ++counts[values.value(row)];
  return counts;
}

TEST(Generator, MakesUniformSkewedAndSequentialColumns) {
  const auto uniform = histogram_of(R"({"min": -1, "max": 1})", model::Type::bigint);
  EXPECT_EQ(uniform.size(), 3);
  for (const auto& entry : uniform) EXPECT_NEAR(entry.second, 2000, 150);

  auto skewed = histogram_of(R"({"distribution": "skewed", "max": 4})", model::Type::bigint);
  for (const std::int64_t rank : {1, 2, 3, 4})
    EXPECT_NEAR(skewed[rank], 2880.0 / static_cast<double>(rank), 120) << rank;

  EXPECT_THAT(histogram_of(R"({"distribution": "sequential", "prefix": "c-", "min": 7, "max": 8})",
                           model::Type::text),
              ElementsAre(::testing::Pair(model::Value{"c-7"}, 3000),
                          ::testing::Pair(model::Value{"c-8"}, 3000)));
}

TEST(Generator, MakesNullsAndEveryType) {
  EXPECT_NEAR(histogram_of(R"({"values": [true, false], "nulls": 0.25})", model::Type::boolean)[{}],
              1500, 120);
  EXPECT_EQ(histogram_of(R"({"min": "2024-02-28", "max": "2024-03-01"})", model::Type::date).size(),
            3);
  EXPECT_EQ(histogram_of(R"({"min": "2024-01-01 00:00", "max": "2024-01-01 00:01"})",
                         model::Type::timestamp)
                .size(),
            61);
  EXPECT_EQ(histogram_of(R"({"values": ["1.10"]})", model::Type::text)["1.10"], 6000);
  const auto reals = histogram_of(R"({"min": 0.5, "max": 2})", model::Type::float8);
  EXPECT_NEAR(std::get<double>(reals.begin()->first), 0.5, 0.01);
  EXPECT_NEAR(std::get<double>(reals.rbegin()->first), 2, 0.01);
}

TEST(Generator, LeavesAColumnAloneWhenAnotherIsAdded) {
  model::Row widened =
      orders({"tables.orders.generate.columns.extra={}"}).tables.at("orders").content.data.row(17);
  widened.pop_back();
  EXPECT_EQ(widened, orders().tables.at("orders").content.data.row(17));
}

TEST(ScenarioFile, MayHaveAByteOrderMarkCommentsAndTrailingCommas) {
  const scenarios::ScenarioFile file(
      "s.json",
      "\xef\xbb\xbf{\r\n  /* it's, } */ \"sql\": \"SELECT ',]' AS a FROM t\", // \"\r\n"
      "  \"tables\": {\"t\": {\"generate\": {\"rows\": 1, \"columns\": {\"n\": {\"values\": "
      "[1,],},},},},},\r\n}",
      {});
  EXPECT_EQ(simulate(scenarios::read_query({file.scenario(), {}, built_in_registry()})).table(),
            "a\n\",]\"\n");
}

}  // namespace
}  // namespace revenant::testing
