// Each test spoils a good history in one way, and expects exactly the judges that should fire.

#include "tests/properties/judges_rig.h"

namespace revenant::testing {
namespace {

TEST_F(Judges, RowsFiresForAnotherAnswerOrAQueryThatMustFail) {
  work_and_publish();
  end(Ending::succeeded);
  obligation.answer->add_row({std::int64_t{2}});
  EXPECT_THAT(broken(), ElementsAre("rows"));
  obligation.answer = tl::unexpected<std::string>("division by zero");
  EXPECT_THAT(broken(), ElementsAre("rows"));
}

TEST_F(Judges, RowsFiresForOtherRowsWithTheSameCountAndSum) {
  work_and_publish();
  end(Ending::succeeded);
  obligation.answer->clear();
  for (const std::int64_t value : {0, 3}) obligation.answer->add_row({value});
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

TEST_F(Judges, LiveFiresWithoutAnEndingOrForTheWrongOne) {
  EXPECT_THAT(broken(), ElementsAre("live"));
  end(Ending::aborted);
  run_context.faults_are_tolerable = true;
  EXPECT_THAT(broken(), ElementsAre("live"));
  obligation.expected_error = "reason";
  EXPECT_THAT(broken(), IsEmpty());
  obligation.expected_error = "another";
  EXPECT_THAT(broken(), ElementsAre("live"));
}

TEST_F(Judges, LiveExcusesTheMemoryLimitOnlyAfterAHostWasLost) {
  run_context.faults_are_tolerable = true;
  tell(
      model::JobEnded{kJob, {}, Ending::aborted, "the query exceeded the memory limit of 9 bytes"});
  EXPECT_THAT(broken(), ElementsAre("live"));
  run_context.was_attacked = true;
  EXPECT_THAT(broken(), ElementsAre("live"));
  run_context.has_lost_host = true;
  EXPECT_THAT(broken(), IsEmpty());
}

TEST_F(Judges, LiveFiresIfAQueryThatMustFailDiesOfSomethingElse) {
  obligation.answer = tl::unexpected<std::string>("division by zero");
  run_context.faults_are_tolerable = true;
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
  run_context.materialization_cap = 1;
  end(Ending::aborted);
  section(SectionStep::started, 1);
  section(SectionStep::committed, 1);
  section(SectionStep::started, 2);
  EXPECT_THAT(broken(), IsEmpty());
  section(SectionStep::started, 3);
  EXPECT_THAT(broken(), ElementsAre("schedule"));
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

}  // namespace
}  // namespace revenant::testing
