#include <gtest/gtest.h>

#include "properties/history/batch_job.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

using BatchEnding = properties::BatchHistory::Ending;

/// The job replaces "old" by "a" and "b", and leaves "kept". It ends after the first `ends_after`
/// states.
std::vector<std::string> broken_by(const std::vector<properties::RowTexts>& states,
                                   BatchEnding ending, std::uint64_t ends_after = 9) {
  const properties::BatchPromise promise{{"kept", "old"}, {"a", "b", "kept"}, {"kept"}};
  properties::BatchHistory history{
      {{sim::EventId{}, promise.before}}, ending, sim::EventId{ends_after}};
  for (const properties::RowTexts& rows : states)
    history.states.push_back({sim::EventId{history.states.size()}, rows});
  std::vector<std::string> names;
  for (const auto& [name, judgement] : judge_batch(promise, history)) {
    if (judgement.violation) names.emplace_back(name);
  }
  return names;
}

TEST(BatchJudges, AJobThatDoesNotSucceedMayLeaveTheOldTableOrTheNew) {
  EXPECT_THAT(broken_by({}, BatchEnding::failed), IsEmpty());
  EXPECT_THAT(broken_by({{"a", "b", "kept"}}, BatchEnding::lost), IsEmpty());
  EXPECT_THAT(broken_by({{"kept"}, {"kept", "old"}}, BatchEnding::failed), ElementsAre("atomic"));
  EXPECT_THAT(broken_by({{"kept"}}, BatchEnding::failed), ElementsAre("atomic", "durable"));
  EXPECT_THAT(broken_by({{"a", "kept", "old"}}, BatchEnding::failed),
              ElementsAre("atomic", "settles"));
}

TEST(BatchJudges, OneThatSucceedsOwesTheNewTableFromThenOn) {
  EXPECT_THAT(broken_by({{"a", "b", "kept"}}, BatchEnding::succeeded), IsEmpty());
  EXPECT_THAT(broken_by({{"a", "a", "b", "kept"}}, BatchEnding::succeeded),
              ElementsAre("atomic", "rows"));
  EXPECT_THAT(broken_by({{"a", "b", "kept"}}, BatchEnding::succeeded, 0),
              ElementsAre("continuity", "rows"));
  EXPECT_THAT(broken_by({{"a", "b"}, {"a", "b", "kept"}}, BatchEnding::succeeded),
              ElementsAre("atomic", "durable"));
}

}  // namespace
}  // namespace revenant::testing
