// Each test spoils a good history in one way, and expects exactly the judges that should fire.

#include "tests/properties/judges_rig.h"

namespace revenant::testing {
namespace {

TEST_F(Judges, PassAGoodHistory) {
  work_and_publish();
  end(Ending::succeeded, model::Statistics{2, 2, {{0, std::int64_t{1}, std::int64_t{2}}}});
  EXPECT_THAT(broken(), IsEmpty());
}

TEST_F(Judges, NoZombieFiresForAFileThatWasVisibleOnlyForAMoment) {
  work(kSecond);
  write("t/a", kSecond, 1);
  work_and_publish();
  end(Ending::succeeded);
  EXPECT_THAT(broken(), ElementsAre("no-zombie"));
}

TEST_F(Judges, TakeACoordinatorsCopyOfAWholeFileForItsAttempts) {
  const auto copy = [&](const std::string& path, std::int64_t value) {
    const sim::Stamp coordinator{model::Author{kJob}.pack()};
    add(sim::StoreChange{ChangeKind::written, path, coordinator, file_of(value), "", coordinator});
  };
  work(kFirst);
  step(AttemptStep::accepted, kFirst);
  copy("t/a", 1);
  copy("t/b", 2);
  end(Ending::succeeded);
  EXPECT_THAT(broken(), IsEmpty());
  copy("t/c", 2);
  EXPECT_THAT(broken(), AllOf(Contains("exclusive"), Not(Contains("no-zombie"))));
  copy("t/c", 3);
  EXPECT_THAT(broken(), Contains("no-zombie"));
}

TEST_F(Judges, TellDamageThatLastsFromDamageThatPassesAndSilentFromVisible) {
  const auto damage = [&] {
    properties::Outcome judged = outcome;
    properties::SnapshotLogs logs;
    properties::judge_job(obligation, properties::JobRecords(judged.history).of(obligation),
                          run_context, properties::built_in_properties(), logs, judged);
    std::vector<std::string> words;
    words.reserve(judged.violations.size());
    for (const properties::Violation& each : judged.violations)
      words.push_back(each.property + (each.is_permanent ? " lasts" : " passed") +
                      (each.is_silent ? " silently" : ""));
    return words;
  };
  work(kSecond);
  work_and_publish();
  end(Ending::succeeded);
  write("t/b", kSecond, 3);
  EXPECT_THAT(damage(), ElementsAre("no-zombie lasts silently", "complete lasts silently",
                                    "exclusive lasts silently", "continuity lasts silently",
                                    "rows lasts silently", "atomic lasts silently"));
  write("t/b", kFirst, 2);
  end(Ending::in_doubt);
  EXPECT_THAT(damage(), ElementsAre("no-zombie passed", "complete passed", "exclusive passed",
                                    "continuity passed", "settles lasts", "atomic passed"));
}

TEST_F(Judges, BlameMixedBytesOnlyOnTheJobThatMixedThem) {
  const auto mix_in = [&](const std::string& path, std::uint32_t job) {
    add(sim::StoreChange{ChangeKind::written, path, sim::Stamp::mixed, file_of(3), "",
                         properties::stamp_of({model::JobId{job}, {}, {}, {}})});
  };
  work_and_publish();
  mix_in("t/other", 2);
  mix_in("elsewhere/other", 2);
  end(Ending::succeeded);
  EXPECT_THAT(broken(), IsEmpty());
  mix_in("t/own", 1);
  mix_in("elsewhere/own", 1);
  EXPECT_THAT(broken(), ElementsAre("no-zombie", "continuity", "rows", "clean"));
}

TEST_F(Judges, DurableSparesOnlyWhatALaterJobWasToldToReplace) {
  const model::AttemptId other{model::JobId{2}, {}, {}, {}};
  work_and_publish();
  end(Ending::succeeded);
  change(ChangeKind::removed, "t/a", other);
  const auto with = [&](std::uint32_t job, const std::string& directory) {
    const std::array replacements{properties::Replacement{model::JobId{job}, directory}};
    run_context.replacements = replacements;
    return broken();
  };
  EXPECT_THAT(with(2, "t"), IsEmpty());
  EXPECT_THAT(with(2, "t/day=1"), Contains("durable"));
  EXPECT_THAT(with(3, "t"), Contains("durable"));
}

TEST_F(Judges, NoZombieGoesByTheLaterCoordinatorsChoice) {
  const model::AttemptId later{kJob, model::JobAttempt{1}, {}, {}};
  work(later);
  step(AttemptStep::accepted, later);
  work_and_publish();
  end(Ending::succeeded);
  EXPECT_THAT(broken(), ElementsAre("no-zombie"));
}

TEST_F(Judges, CompleteFiresForAChangedByte) {
  work_and_publish();
  write("t/b", kFirst, 3);
  end(Ending::succeeded);
  EXPECT_THAT(broken(), ElementsAre("complete", "rows"));
}

TEST_F(Judges, ExclusiveFiresForTwoAttemptsEvenIfTheRowsAreRight) {
  work(kSecond);
  work_and_publish();
  write("t/b", kSecond, 2);
  end(Ending::succeeded);
  EXPECT_THAT(broken(), ElementsAre("no-zombie", "complete", "exclusive"));
}

TEST_F(Judges, ExclusiveFiresForAFileThatIsVisibleTwice) {
  work_and_publish();
  write("t/copy", kFirst, 2);
  end(Ending::succeeded);
  EXPECT_THAT(broken(), ElementsAre("exclusive", "rows"));
}

TEST_F(Judges, ContinuityFiresForAnyChangeAfterSuccess) {
  work_and_publish();
  end(Ending::succeeded);
  write("t/a", kFirst, 1);
  EXPECT_THAT(broken(), ElementsAre("continuity"));
  change(ChangeKind::removed, "t/a", kFirst);
  EXPECT_THAT(broken(), ElementsAre("complete", "continuity", "rows"));
}

TEST_F(Judges, AbortableFiresForAFileThatAppearsAfterTheAbort) {
  work(kFirst);
  step(AttemptStep::accepted, kFirst);
  end(Ending::aborted);
  EXPECT_THAT(broken(), IsEmpty());
  write("t/a", kFirst, 1);
  change(ChangeKind::removed, "t/a", kFirst);
  EXPECT_THAT(broken(), ElementsAre("abortable"));
}

TEST_F(Judges, SettlesFiresForBothEndings) {
  work_and_publish();
  end(Ending::succeeded);
  end(Ending::aborted);
  EXPECT_THAT(broken(), ElementsAre("abortable", "settles"));
}

TEST_F(Judges, SettlesFiresForDoubt) {
  end(Ending::in_doubt);
  EXPECT_THAT(broken(), ElementsAre("settles"));
}

TEST_F(Judges, DurableFiresForTheLossOfAFileThatWasThere) {
  change(ChangeKind::removed, "input/0", kFirst);
  end(Ending::aborted);
  EXPECT_THAT(broken(), ElementsAre("durable"));
}

TEST_F(Judges, CleanFiresForAHiddenFileOrAPendingUpload) {
  end(Ending::aborted);
  for (const auto& [leaves, removes] : {std::pair{ChangeKind::written, ChangeKind::removed},
                                        {ChangeKind::upload_begun, ChangeKind::upload_ended}}) {
    change(leaves, "t/_commits/data", kFirst);
    EXPECT_THAT(broken(), ElementsAre("clean"));
    change(removes, "t/_commits/data", kFirst);
    EXPECT_THAT(broken(), IsEmpty());
  }
}

TEST_F(Judges, ATemporaryTableOwesItsFilesFromItsCommitUntilItIsDropped) {
  const model::AttemptId writer{kJob, {}, model::Unit{1}, {}};
  const model::AttemptId zombie{kJob, {}, model::Unit{1}, model::AttemptNumber{1}};
  obligation.writes.push_back({{"temporary", "tmp", {}}, {model::Unit{1}}, model::StageId{1}});
  end(Ending::aborted);
  section(SectionStep::started, 1);
  tell(model::FileProduced{writer, file_of(1).hash()});
  step(AttemptStep::finished, writer);
  step(AttemptStep::accepted, writer);
  write("tmp/a", writer, 1);
  section(SectionStep::committed, 1);
  EXPECT_THAT(broken(), ElementsAre("clean"));
  const properties::Outcome committed = outcome;

  write("tmp/b", zombie, 1);
  EXPECT_THAT(broken(), ElementsAre("no-zombie", "exclusive", "clean"));
  outcome = committed;
  change(ChangeKind::removed, "tmp/a", writer);
  EXPECT_THAT(broken(), ElementsAre("complete"));
  outcome = committed;
  section(SectionStep::dropped, 1);
  change(ChangeKind::removed, "tmp/a", writer);
  EXPECT_THAT(broken(), IsEmpty());
}

TEST_F(Judges, AnotherJobMayAddToTheTableButNotTakeFromIt) {
  const model::AttemptId other{model::JobId{2}};
  work_and_publish();
  end(Ending::succeeded);
  write("t/c", other, 3);
  EXPECT_THAT(broken(), IsEmpty());
  write("t/a", other, 1);
  EXPECT_THAT(broken(), Contains("durable"));
}

TEST_F(Judges, AtomicFiresUnlessAllFilesAppearInOneStep) {
  for (const bool at_once : {false, true}) {
    outcome.history.records.resize(1);
    in_one_step = at_once;
    work_and_publish();
    end(Ending::succeeded);
    EXPECT_EQ(broken(true),
              at_once ? std::vector<std::string>{} : std::vector<std::string>{"atomic"});
  }
}

}  // namespace
}  // namespace revenant::testing
