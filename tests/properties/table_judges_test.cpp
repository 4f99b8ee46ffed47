#include "tests/properties/table_rig.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

/// The table has the keys 1 and 2, of the operation "i".
class TableJudges : public ::testing::Test, protected TableRig {
 protected:
  using enum TableOperation::Kind;
  using enum TableOperation::Claim;
  using Reading = properties::Reading;

  TableJudges() {
    begin("i", upsert, {1, 2});
    state(start, "i");
    answer("i");
  }

  void fail_to_read(const std::string& by) {
    state({.kind = Reading::Kind::error, .error = "gone"}, by);
  }

  const std::vector<Cell> start{{1, "i"}, {2, "i"}};
};

TEST_F(TableJudges, HoldForEveryKindOfOperationInTurn) {
  begin("a", append, {5});
  state({{1, "i"}, {2, "i"}, {5, "a"}}, "a");
  answer("a");
  begin("u", upsert, {2, 3});
  state({{1, "i"}, {2, "u"}, {3, "u"}, {5, "a"}}, "u");
  answer("u");
  begin("d", erase, {1, 5});
  state({{2, "u"}, {3, "u"}}, "d");
  answer("d");
  begin("nothing", erase, {1});
  answer("nothing");
  begin("o", overwrite, {4});
  answer("o", unknown);
  begin("f", append, {6});
  answer("f", failed);
  state({{4, "o"}}, "o");
  EXPECT_THAT(anomalies(), IsEmpty());
}

TEST_F(TableJudges, HoldForAGroupCommitThatHidesOneOfItsOperations) {
  begin("u", upsert, {1});
  begin("v", upsert, {1, 2});
  begin("a", append, {5});
  state({{1, "v"}, {2, "v"}, {5, "a"}}, "a");
  for (const char* name : {"u", "v", "a"}) answer(name);
  EXPECT_THAT(anomalies(), IsEmpty());
}

TEST_F(TableJudges, HoldWhileReadersWaitForALock) {
  begin("u", upsert, {1});
  state({Reading::Kind::waits}, "u");
  answer("u");
  begin("d", erase, {2});
  state({{1, "u"}}, "d");
  answer("d");
  EXPECT_THAT(anomalies(), IsEmpty());
}

TEST_F(TableJudges, NoZombieFiresOnAFailedOperationAndOnRowsOfNone) {
  begin("d", erase, {1});
  state({{2, "i"}}, "d");
  answer("d", failed);
  begin("a", append, {5});
  state({{2, "i"}, {5, "a"}}, "a");
  answer("a", failed);
  state({{2, "i"}, {5, "a"}, {9, "stranger"}});
  EXPECT_THAT(anomalies(), ElementsAre("no-zombie: d was reported as failed, and took effect",
                                       "no-zombie: a was reported as failed, and took effect",
                                       "no-zombie: nobody wrote 1 of the rows that readers saw"));
}

TEST_F(TableJudges, NoZombieFiresOnRowsThatAreWithdrawn) {
  begin("a", append, {5});
  state({{1, "i"}, {2, "i"}, {5, "a"}}, "a");
  state(start, "a");
  answer("a", unknown);
  EXPECT_THAT(anomalies(), ElementsAre("no-zombie: a was withdrawn after readers had seen it"));
}

TEST_F(TableJudges, AtomicFiresOnEachWayToTearAnOperation) {
  const auto torn_by = [&](TableOperation::Kind kind, const std::vector<Cell>& half) {
    TableRig rig = *this;
    rig.begin("t", kind, {1, 2});
    rig.state(half, "t");
    return rig.anomalies();
  };
  const auto is_torn = ElementsAre("atomic: t took effect in part");
  EXPECT_THAT(torn_by(upsert, {{1, "t"}, {2, "i"}}), is_torn);
  EXPECT_THAT(torn_by(upsert, {}), is_torn);
  EXPECT_THAT(torn_by(erase, {{2, "i"}}), is_torn);
  EXPECT_THAT(torn_by(overwrite, {{1, "i"}, {2, "i"}, {1, "t"}, {2, "t"}}), is_torn);
}

TEST_F(TableJudges, CommitsOnceFiresOnTwiceOnNeverAndOnLate) {
  begin("a", append, {5});
  state({{1, "i"}, {2, "i"}, {5, "a"}}, "a");
  state({{1, "i"}, {2, "i"}, {5, "a"}, {5, "a"}}, "a");
  answer("a");
  begin("d", erase, {1});
  answer("d");
  begin("u", upsert, {2});
  answer("u");
  state({{1, "i"}, {2, "u"}, {5, "a"}, {5, "a"}}, "u");
  EXPECT_THAT(anomalies(),
              ElementsAre("commits-once: a took effect twice, and doubled its rows",
                          "commits-once: d was reported as committed, and had not taken effect",
                          "commits-once: u was reported as committed, and had not taken effect"));
}

TEST_F(TableJudges, CommitsOnceFiresOnDoubledRowsWhateverElseIsWrong) {
  begin("a", append, {5, 6});
  TableRig unread = *this;
  state({{1, "i"}, {2, "i"}, {5, "a"}}, "a");
  unread.state({.kind = Reading::Kind::error}, "a");
  for (TableRig* rig : {static_cast<TableRig*>(this), &unread}) {
    rig->state({{1, "i"}, {2, "i"}, {5, "a"}, {5, "a"}, {6, "a"}, {6, "a"}}, "a");
    EXPECT_THAT(rig->anomalies(), Contains(StartsWith("commits-once: a took effect twice")));
  }
}

TEST_F(TableJudges, AreNotOverwhelmedByManyUnknownOutcomes) {
  for (std::int64_t i = 0; i < 60; ++i)
    begin("lost-" + std::to_string(i), i % 2 == 0 ? overwrite : erase, {1 + i % 3});
  for (const std::string name : {"o", "p", "q"}) {
    begin(name, overwrite, {1, 2});
    state({{1, name}, {2, name}}, name);
    answer(name);
    begin("delete-" + name, erase, {1});
    state({{2, name}}, "delete-" + name);
    answer("delete-" + name);
  }
  EXPECT_THAT(anomalies(), IsEmpty());
}

TEST_F(TableJudges, CommitsOnceFiresOnADeleteThatStrikesAgain) {
  begin("d", erase, {1});
  state({{2, "i"}}, "d");
  begin("u", upsert, {1});
  state({{1, "u"}, {2, "i"}}, "u");
  answer("u");
  state({{2, "i"}}, "d");
  answer("d");
  EXPECT_THAT(anomalies(), ElementsAre("commits-once: d took effect twice"));
}

TEST_F(TableJudges, IsolationFiresOnALostUpdateAtBothLevels) {
  begin("u", upsert, {1});
  begin("v", upsert, {2});
  state({{1, "u"}, {2, "i"}}, "u");
  state({{1, "i"}, {2, "v"}}, "v");
  answer("u");
  answer("v");
  for (const auto level : {properties::Isolation::serializable, properties::Isolation::snapshot}) {
    history.isolation = level;
    EXPECT_THAT(anomalies(), ElementsAre("isolation: v lost u [1]"));
  }
}

TEST_F(TableJudges, OnlySnapshotIsolationLetsADeleteMissAnAppendBesideIt) {
  begin("d", erase, {1, 5});
  begin("a", append, {5});
  state({{1, "i"}, {2, "i"}, {5, "a"}}, "a");
  state({{2, "i"}, {5, "a"}}, "d");
  answer("a");
  answer("d");
  EXPECT_THAT(anomalies(), ElementsAre("isolation: d missed a change that came before it"));
  history.isolation = properties::Isolation::snapshot;
  EXPECT_THAT(anomalies(), IsEmpty());
}

TEST_F(TableJudges, SnapshotIsolationDoesNotLetTwoUpsertsReplaceOneRow) {
  history.isolation = properties::Isolation::snapshot;
  begin("u", upsert, {1});
  begin("v", upsert, {1});
  state({{1, "u"}, {2, "i"}}, "u");
  state({{1, "u"}, {1, "v"}, {2, "i"}}, "v");
  EXPECT_THAT(anomalies(), ElementsAre("isolation: v missed a change that came before it"));
}

TEST_F(TableJudges, DurableFiresOnMaintenanceThatChangesRowsOrBreaksTheTable) {
  begin("c", maintenance);
  begin("d", erase, {1});
  state({{2, "i"}}, "d");
  answer("d");
  state(start, "c");
  fail_to_read("c");
  fail_to_read("c");
  EXPECT_THAT(anomalies(),
              ElementsAre("durable: c changed the rows",
                          "durable: after a change by c, the table cannot be read: gone"));
  named("d").is_overdue = true;
  EXPECT_THAT(anomalies(), ::testing::SizeIs(2));
  named("c").is_overdue = true;
  EXPECT_THAT(anomalies(), ElementsAre("durable: c changed the rows"));
}

TEST_F(TableJudges, DurableHoldsAReaderToTheStatesOfItsOwnTime) {
  begin("u", upsert, {1, 2});
  begin("early", read);
  state({{1, "u"}, {2, "u"}}, "u");
  answer("u");
  begin("late", read);
  for (const char* name : {"early", "late"}) {
    answer(name);
    named(name).found = reading_of(start);
  }
  EXPECT_THAT(anomalies(), ElementsAre(StartsWith("durable: late got i [1, 2], which")));
  named("early").found = reading_of({{1, "i"}, {2, "u"}});
  named("late").found = {.kind = Reading::Kind::error, .error = "gone"};
  EXPECT_THAT(anomalies(), ElementsAre(StartsWith("durable: early got i [1], u [2], which"),
                                       "durable: late met no fault, and failed: gone"));
}

class AppendsAlone : public ::testing::Test {
 protected:
  using enum TableOperation::Claim;
  using Commits = std::optional<std::vector<std::string>>;

  /// Of a write "w" of the keys 1 and 2.
  static std::vector<std::string> after(TableOperation::Claim claim, properties::Reading reading,
                                        const Commits& commits = {}, bool is_new = false) {
    TableRig rig;
    rig.history.is_new = is_new;
    rig.begin("w", TableOperation::Kind::append, {1, 2});
    reading.history = commits;
    rig.state(std::move(reading), "w");
    rig.answer("w", claim);
    return rig.anomalies();
  }

  const properties::Reading whole = TableRig::reading_of({{2, "w"}, {1, "w"}});
};

TEST_F(AppendsAlone, AreInTheListOfCommitsAsInTheRows) {
  const auto breaks = [](const char* words) {
    return Contains(AllOf(StartsWith("commits-once"), HasSubstr(words)));
  };
  EXPECT_THAT(after(committed, whole, {{"w"}}), IsEmpty());
  EXPECT_THAT(after(unknown, {}, Commits(std::in_place)), IsEmpty());
  EXPECT_THAT(after(committed, whole, Commits(std::in_place, 2, "w")), breaks("has it 2 times"));
  EXPECT_THAT(after(committed, whole, Commits(std::in_place)), breaks("history lacks it"));
  EXPECT_THAT(after(unknown, {}, {{"w"}}), breaks("has 0 of its 2 rows"));
  EXPECT_THAT(after(failed, whole), breaks("as failed, and the table has 2"));
  EXPECT_THAT(after(failed, {}, {{"v"}}), Contains(HasSubstr("which is no operation")));
}

TEST_F(AppendsAlone, MayLeaveANewTableUnreadableUntilOneCommits) {
  const properties::Reading broken{.kind = properties::Reading::Kind::error, .error = "no log"};
  EXPECT_THAT(after(failed, broken, {}, true), IsEmpty());
  EXPECT_THAT(after(failed, broken), Contains(StartsWith("durable")));
  EXPECT_THAT(after(committed, broken, {}, true), Contains(StartsWith("commits-once")));
}

}  // namespace
}  // namespace revenant::testing
