#include <gtest/gtest.h>

#include "model/table/snapshot_log.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

struct LogWords {
  std::string store;
  std::string creates_entry;
};

class Snapshot : public ::testing::TestWithParam<LogWords> {
 protected:
  static QueryRun under(faults::Plan plan) {
    scenarios::QueryScenario scenario =
        library_scenario("small.json", {"committer=snapshot", "store=" + GetParam().store});
    scenario.checked = built_in_registry().properties;
    QueryRun run = simulate(scenario, std::move(plan));
    EXPECT_THAT(run.violations(), IsEmpty());
    return run;
  }

  static faults::PointName before_entry() {
    return before(coordinator_scope("commit"), GetParam().creates_entry);
  }

  static faults::PointName after_entry() {
    return after(coordinator_scope("commit"), GetParam().creates_entry);
  }

  static std::vector<std::string> log_of(const QueryRun& run) {
    std::vector<std::string> entries;
    for (const auto& [path, content] : run.files_written()) {
      if (model::is_in_record_folder(path))
        entries.emplace_back(content.view().substr(0, content.view().find('\n')));
    }
    return entries;
  }
};

INSTANTIATE_TEST_SUITE_P(Stores, Snapshot,
                         ::testing::Values(LogWords{"s3", "s3.put"},
                                           LogWords{"hdfs", "hdfs.rename"},
                                           LogWords{"s3-eventual", "hdfs.rename"},
                                           LogWords{"posix", "posix.rename"}),
                         [](const auto& each) { return std::to_string(each.index); });

TEST_P(Snapshot, RecognizesItsOwnEntryAfterALostReply) {
  EXPECT_THAT(log_of(under({{faults::FaultKind::lost_reply, after_entry()}})),
              ElementsAre("commit job1"));
}

TEST_P(Snapshot, AZombieCoordinatorCanOnlyAgree) {
  const QueryRun early = under({{faults::FaultKind::pause, before_entry()}});
  EXPECT_THAT(early.endings(), ElementsAre(StartsWith("aborted"), StartsWith("aborted")));
  EXPECT_THAT(log_of(early), ElementsAre("abort job1"));
  EXPECT_THAT(under({{faults::FaultKind::pause, after_entry()}}).endings(),
              ElementsAre("succeeded", "succeeded"));
}

TEST_P(Snapshot, ACoordinatorThatSetsUpAfterItsSuccessorsAbortDoesNotPassOverIt) {
  const std::string store = GetParam().store;
  const std::string read = store == "s3" ? "s3.get" : (store == "posix" ? store : "hdfs") + ".read";
  const QueryRun run =
      under({{faults::FaultKind::pause, before(coordinator_scope("set up"), read)}});
  EXPECT_THAT(log_of(run), ElementsAre("abort job1"));
  EXPECT_EQ(run.table(), "user_id,visits\n");
}

TEST(SnapshotLog, ReadsBackWhatItWroteAndNothingThatWasCutShort) {
  const std::string text = model::encode_log_entry({"job1", true, {{"t/a b", 12}, {"t/c", 0}}});
  EXPECT_EQ(model::encode_log_entry(model::decode_log_entry(text).value_or(model::LogEntry{})),
            text);
  for (const std::string& bad :
       {std::string(), text.substr(0, text.size() - 1), std::string("12 t/a\n")})
    EXPECT_FALSE(model::decode_log_entry(bad)) << bad;
}

}  // namespace
}  // namespace revenant::testing
