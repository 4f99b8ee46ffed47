#include "properties/history/sampled_writes.h"

#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

using Claim = properties::ClaimedWrite::Claim;
using History = std::optional<std::vector<std::string>>;

std::optional<properties::Violation> judge_commits_once(
    const std::vector<properties::ClaimedWrite>& writes, const properties::Reading& reading,
    bool table_existed) {
  const std::vector<properties::SampledTable> tables{{writes, reading, table_existed}};
  return properties::judge_sampled_tables({.outcome = {}, .sampled = &tables}).violation;
}

/// Of a write "w" of the rows 1 and 2.
std::string sample_verdict(Claim claim, const std::vector<std::int64_t>& found,
                           const History& history) {
  properties::TableSample sample{{}, history};
  for (const std::int64_t row : found) sample.rows.push_back({row});
  const auto violation =
      judge_commits_once({{"w", claim, {{std::int64_t{2}}, {std::int64_t{1}}}}}, {sample}, true);
  return violation ? violation->message : "holds";
}

TEST(CommitsOnce, HoldsForWholeWritesAndAbsentOnes) {
  EXPECT_EQ(sample_verdict(Claim::committed, {1, 2}, {{"w"}}), "holds");
  EXPECT_EQ(sample_verdict(Claim::committed, {2, 1}, std::nullopt), "holds");
  EXPECT_EQ(sample_verdict(Claim::unknown, {1, 2}, {{"w"}}), "holds");
  EXPECT_EQ(sample_verdict(Claim::unknown, {}, History(std::in_place)), "holds");
  EXPECT_EQ(sample_verdict(Claim::failed, {}, History(std::in_place)), "holds");
}

TEST(CommitsOnce, FiresOnEveryOtherTable) {
  const History empty(std::in_place);
  const History twice(std::in_place, 2, "w");
  EXPECT_THAT(sample_verdict(Claim::committed, {}, empty), HasSubstr("has 0 of its 2 rows"));
  EXPECT_THAT(sample_verdict(Claim::committed, {1, 2, 2}, {{"w"}}), HasSubstr("more than once"));
  EXPECT_THAT(sample_verdict(Claim::committed, {1, 2}, twice), HasSubstr("has it 2 times"));
  EXPECT_THAT(sample_verdict(Claim::committed, {1, 2}, empty), HasSubstr("history lacks it"));
  EXPECT_THAT(sample_verdict(Claim::committed, {1, 2, 3}, {{"w"}}), HasSubstr("nobody wrote 1"));
  EXPECT_THAT(sample_verdict(Claim::failed, {1}, empty),
              HasSubstr("as failed, and the table has 1"));
  EXPECT_THAT(sample_verdict(Claim::failed, {}, {{"w"}}), HasSubstr("history has it"));
  EXPECT_THAT(sample_verdict(Claim::failed, {}, {{"v"}}), HasSubstr("which is no write"));
  EXPECT_THAT(sample_verdict(Claim::unknown, {1}, std::nullopt), HasSubstr("has 1 of its 2 rows"));
  EXPECT_THAT(sample_verdict(Claim::unknown, {}, {{"w"}}), HasSubstr("has 0 of its 2 rows"));
}

TEST(CommitsOnce, ExcusesAnUnreadableTableOnlyIfItNeedNotExist) {
  const properties::Reading broken{tl::unexpected<std::string>("no log")};
  EXPECT_FALSE(judge_commits_once({{"w", Claim::failed}}, broken, false));
  EXPECT_TRUE(judge_commits_once({{"w", Claim::failed}}, broken, true));
  EXPECT_TRUE(judge_commits_once({{"w", Claim::committed}}, broken, false));
}

}  // namespace
}  // namespace revenant::testing
