// Each test spoils a good history in one way, and expects exactly the judges that should fire.

#include "model/data/copy_format.h"
#include "properties/panel.h"
#include "properties/stored_tables.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

using ChangeKind = sim::StoreChange::Kind;
using Ending = model::JobEnded::Ending;
using SectionStep = model::SectionFact::Step;
using model::AttemptStep;

/// A job of one unit, whose one split should give the rows 1 and 2 in two files.
class Judges : public ::testing::Test {
 protected:
  static constexpr model::JobId kJob{1};
  static constexpr model::AttemptId kFirst{kJob, {}, {}, model::AttemptNumber{0}};
  static constexpr model::AttemptId kSecond{kJob, {}, {}, model::AttemptNumber{1}};

  Judges() { tell(model::CoordinatorStarted{kJob}); }

  [[nodiscard]] sim::Bytes file_of(std::int64_t value) const {
    model::Page page = model::Page::empty(obligation.writes[0].table.schema);
    page.add_row({value});
    return sim::Bytes(model::encode_copy_file(page));
  }

  void add(decltype(sim::Record::what) what) {
    const sim::EventId event{outcome.history.records.size() + 1};
    outcome.history.records.push_back(
        {event, in_one_step ? sim::EventId{} : event, {}, {}, std::move(what)});
  }
  void tell(model::Fact fact) { add(std::any(std::move(fact))); }
  void step(AttemptStep which, const model::AttemptId& attempt) {
    tell(model::AttemptFact{which, attempt, {}});
  }

  void section(SectionStep which, std::uint32_t id) {
    tell(model::SectionFact{which, kJob, model::StageId{id}});
  }

  void change(ChangeKind kind, const std::string& path, const model::AttemptId& owner,
              std::int64_t value = 0) {
    const sim::Stamp stamp = properties::stamp_of(owner);
    add(sim::StoreChange{kind, path, stamp, file_of(value), kind == ChangeKind::written ? "" : "7",
                         stamp});
  }
  void write(const std::string& path, const model::AttemptId& owner, std::int64_t value) {
    change(ChangeKind::written, path, owner, value);
  }

  void work(const model::AttemptId& attempt) {
    step(AttemptStep::assigned, attempt);
    step(AttemptStep::started, attempt);
    tell(model::SplitRead{attempt, {"input/0"}});
    for (const int value : {1, 2}) tell(model::FileProduced{attempt, file_of(value).hash()});
    step(AttemptStep::finished, attempt);
    step(AttemptStep::ended, attempt);
  }

  void work_and_publish() {
    work(kFirst);
    step(AttemptStep::accepted, kFirst);
    write("t/a", kFirst, 1);
    write("t/b", kFirst, 2);
  }

  void end(Ending ending, std::optional<model::Statistics> statistics = {}) {
    tell(model::JobEnded{kJob, {}, ending, "a reason", std::move(statistics)});
  }

  std::vector<std::string> broken(bool also_atomic = false) {
    properties::Properties checked = properties::built_in_properties();
    std::erase_if(checked,
                  [&](const auto& property) { return !property.by_default && !also_atomic; });
    sim::Outcome judged = outcome;
    properties::judge_job(obligation, properties::JobRecords(judged.history).of(obligation),
                          circumstances, checked, judged);
    std::vector<std::string> names;
    names.reserve(judged.violations.size());
    for (const sim::Violation& violation : judged.violations) names.push_back(violation.property);
    return names;
  }

  properties::Obligation obligation{kJob,
                                    {{{"t", "t", {{"n", model::Type::bigint}}}}},
                                    {{"input"}},
                                    std::vector<model::Row>{{std::int64_t{1}}, {std::int64_t{2}}}};
  properties::StoredFiles files_before{{"input/0", {}}};
  properties::Circumstances circumstances{.files_before = files_before, .lifespan_cap = 1};
  sim::Outcome outcome;
  bool in_one_step = false;
};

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

TEST_F(Judges, TellDamageThatLastsFromDamageThatPassesAndSilentFromVisible) {
  const auto damage = [&] {
    sim::Outcome judged = outcome;
    properties::judge_job(obligation, properties::JobRecords(judged.history).of(obligation),
                          circumstances, properties::built_in_properties(), judged);
    std::vector<std::string> words;
    words.reserve(judged.violations.size());
    for (const sim::Violation& each : judged.violations)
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
    circumstances.replacements = replacements;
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

TEST_F(Judges, RowsFiresForAnotherAnswerOrAQueryThatMustFail) {
  work_and_publish();
  end(Ending::succeeded);
  obligation.answer->push_back({std::int64_t{2}});
  EXPECT_THAT(broken(), ElementsAre("rows"));
  obligation.answer = tl::unexpected<std::string>("division by zero");
  EXPECT_THAT(broken(), ElementsAre("rows"));
}

TEST_F(Judges, StatsFiresForAWrongCountOrRange) {
  work_and_publish();
  const model::Value one = std::int64_t{1};
  const model::Value two = std::int64_t{2};
  for (const model::Statistics& wrong : std::vector<model::Statistics>{{4, 2, {{0, one, two}}},
                                                                       {2, 3, {{0, one, two}}},
                                                                       {2, 2, {{1, one, two}}},
                                                                       {2, 2, {{0, two, two}}},
                                                                       {2, 2, {{0, one, one}}}}) {
    end(Ending::succeeded, wrong);
    EXPECT_THAT(broken(), ElementsAre("stats"));
    outcome.history.records.pop_back();
  }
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

TEST_F(Judges, LiveFiresWithoutAnEndingOrForTheWrongOne) {
  EXPECT_THAT(broken(), ElementsAre("live"));
  end(Ending::aborted);
  circumstances.faults_are_tolerable = true;
  EXPECT_THAT(broken(), ElementsAre("live"));
  obligation.expected_error = "reason";
  EXPECT_THAT(broken(), IsEmpty());
  obligation.expected_error = "another";
  EXPECT_THAT(broken(), ElementsAre("live"));
}

TEST_F(Judges, LiveFiresIfAQueryThatMustFailDiesOfSomethingElse) {
  obligation.answer = tl::unexpected<std::string>("division by zero");
  circumstances.faults_are_tolerable = true;
  tell(model::JobEnded{kJob, {}, Ending::aborted, "bigint out of range"});
  EXPECT_THAT(broken(), IsEmpty());
  end(Ending::aborted);
  EXPECT_THAT(broken(), ElementsAre("live"));
}

TEST_F(Judges, ScheduleFiresPastTheCap) {
  step(AttemptStep::started, kFirst);
  step(AttemptStep::started, kSecond);
  end(Ending::aborted);
  EXPECT_THAT(broken(), ElementsAre("schedule"));
}

TEST_F(Judges, ScheduleFiresForASplitReadTwiceOrNever) {
  tell(model::SplitRead{kFirst, {"input/0"}});
  work_and_publish();
  end(Ending::succeeded);
  EXPECT_THAT(broken(), ElementsAre("schedule"));
  files_before["input/1"] = {};
  EXPECT_THAT(broken(), ElementsAre("schedule"));
}

TEST_F(Judges, ScheduleFiresForARerunOfWhatIsKnownToBeComplete) {
  work_and_publish();
  step(AttemptStep::completed, kFirst);
  step(AttemptStep::assigned, kSecond);
  end(Ending::succeeded);
  EXPECT_THAT(broken(), ElementsAre("schedule"));
}

TEST_F(Judges, ScheduleFiresPastTheCapOnMaterializations) {
  circumstances.materialization_cap = 1;
  end(Ending::aborted);
  section(SectionStep::started, 1);
  section(SectionStep::committed, 1);
  section(SectionStep::started, 2);
  EXPECT_THAT(broken(), IsEmpty());
  section(SectionStep::started, 3);
  EXPECT_THAT(broken(), ElementsAre("schedule"));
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
  const sim::Outcome committed = outcome;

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

TEST_F(Judges, RowsFiresForRowsInTheWrongPlace) {
  work_and_publish();
  end(Ending::succeeded);
  for (const model::Layout& layout :
       {model::Layout{.bucketed_by = {0}, .buckets = 2}, {.partitioned_by = {0}}}) {
    obligation.writes[0].table.layout = layout;
    EXPECT_THAT(broken(), ElementsAre("rows"));
  }
  model::TableInfo sorted = obligation.writes[0].table;
  sorted.layout = {.sorted_by = {0}};
  model::Page page = model::Page::empty(sorted.schema);
  for (const std::int64_t value : {2, 1}) page.add_row({value});
  EXPECT_EQ(properties::misplacement_in("t/a", sim::Bytes(encode_copy_file(page)), sorted),
            "the rows of t/a are not in the table's order");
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
