#include "reports/story/story.h"

#include <gmock/gmock.h>

#include "reports/story/focus.h"
#include "tests/support/matchers.h"
#include "tests/support/plans.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

std::vector<std::string> story_of(const QueryRun& run, std::string_view property) {
  std::vector<std::string> lines;
  for (const properties::Violation& violation : run.outcome.violations) {
    if (violation.property != property) continue;
    for (const reports::StoryLine& line : reports::tell_story(run, &violation))
      lines.push_back(line.text);
  }
  return lines;
}

QueryRun zombie_run(const faults::Plan& more = {}) {
  scenarios::QueryScenario scenario =
      library_scenario("zombie.json", {"committer.write_mode=direct-to-target"});
  faults::Plan plan = scenario.run_config.plan;
  plan.insert(plan.end(), more.begin(), more.end());
  return simulate(std::move(scenario), plan);
}

TEST(Story, TellsOneUnitsAttemptsAndFilesAndNothingOfTheOthers) {
  EXPECT_THAT(
      story_of(zombie_run(), "no-zombie"),
      ElementsAre(
          "attempt 1.0 starts",
          StartsWith("FAULT pauses before the 1st s3.copy of attempt 1.0 / commit, until after"),
          "gives up on worker-1: it has been silent for too long; rewinds unit 1",
          "attempt 1.1 starts", HasSubstr("at visits/part-1-0"), "wakes",
          AllOf(StartsWith("zombie attempt 1.0"), HasSubstr("over another attempt's file")),
          "accepts attempt 1.1"));
}

TEST(Story, AWindowOfTheTraceIsThatPartOfTheWhole) {
  const QueryRun run = zombie_run();
  const reports::Story whole = reports::trace_of(run);
  ASSERT_GT(whole.size(), 100);
  for (std::size_t skipped = 0; skipped <= whole.size(); skipped += 3) {
    const reports::Story window =
        reports::trace_of(run, {.skipped_events = skipped, .most_events = 5});
    ASSERT_EQ(window.size(), std::min<std::size_t>(5, whole.size() - skipped));
    for (std::size_t i = 0; i < window.size(); ++i)
      EXPECT_EQ(window[i].text, whole[skipped + i].text);
  }
}

TEST(Story, LeavesOutAFaultThatTheViolationDoesNotFollow) {
  const QueryRun run =
      zombie_run({{faults::FaultKind::throttle, before(coordinator_scope("commit"), "s3.put")}});
  EXPECT_THAT(story_of(run, "no-zombie"),
              AllOf(Contains("wakes"), Not(Contains(HasSubstr("throttled")))));
}

TEST(Story, TellsAFaultThatTheCoordinatorLearnsOfThroughALongPoll) {
  const QueryRun run = simulate(
      library_scenario("small.json", {"committer=v2", "store=hdfs", "knobs.store.tries=1",
                                      "policy.fail_fast=true"}),
      {{faults::FaultKind::lost_reply, after(attempt_scope(0, 0) + " / commit", "hdfs.rename")}});
  EXPECT_THAT(story_of(run, "no-zombie"),
              Contains(StartsWith("FAULT the reply to the 1st hdfs.rename")));
}

TEST(Story, TellsWhatAZombieDoesToHiddenFilesAndWhenJobCommitLooks) {
  const std::string zombie = attempt_scope(1, 0) + " / commit";
  const QueryRun run = simulate(
      library_scenario("small.json", {"committer=v1", "store=hdfs"}),
      {{.kind = faults::FaultKind::pause,
        .at = before(zombie, "hdfs.stat", 3),
        .until = {.at = after(attempt_scope(1, 1) + " / commit", "hdfs.rename")},
        .then = faults::Burst{2, {.at = after(coordinator_scope("commit"), "hdfs.list")}}}});
  const auto story = story_of(run, "complete");
  EXPECT_THAT(story,
              Contains(StartsWith("zombie attempt 1.0 removes visits/_temporary/0/task_job1_1/")));
  EXPECT_THAT(story, Contains("lists visits/_temporary/0"));
}

TEST(Story, TellsWhatTheVerdictRestsOnEvenIfTheBreachDoesNotFollowFromIt) {
  // The coordinator sleeps through its successor's abort, and then reports success.
  const QueryRun run =
      simulate(library_scenario("small.json", {"committer=lifespan-rename"}),
               {{faults::FaultKind::pause, before(coordinator_scope("commit"), "s3.put")}});
  EXPECT_THAT(story_of(run, "complete"),
              AllOf(Contains("takes over the job"), Contains(StartsWith("removes visits/part-0-0")),
                    Contains(StartsWith("job aborted")), Contains(StartsWith("job succeeded"))));
}

TEST(Story, TellsOfARenameThatWasRefused) {
  const QueryRun run = simulate(
      library_scenario("small.json", {"committer=lifespan-rename", "store=hdfs"}),
      {{faults::FaultKind::crash, after(attempt_scope(0, 0) + " / commit", "hdfs.rename")}});
  EXPECT_THAT(story_of(run, "no-zombie"), AllOf(Contains(StartsWith("attempt 0.1 fails to put")),
                                                Not(Contains(StartsWith("attempt 0.0 fails")))));
}

TEST(CausalSlice, LeavesOutWhatIsEarlierButConcurrent) {
  const QueryRun run = simulate(library_scenario("small.json"));
  const sim::History& history = run.outcome.history;
  std::vector<sim::EventId> parts;
  for (const sim::Record& record : history.records) {
    if (record.change() != nullptr &&
        record.change()->kind == sim::StoreChange::Kind::part_uploaded)
      parts.push_back(record.event);
  }
  ASSERT_EQ(parts.size(), 2);
  const sim::EventId marker =
      std::find_if(history.records.begin(), history.records.end(), [](const auto& record) {
        return record.change() != nullptr;
      })->event;
  const std::vector<bool> of_upload = reports::causal_slice(run, std::span(parts).last(1));
  EXPECT_TRUE(of_upload[raw(marker)]);
  EXPECT_FALSE(of_upload[raw(parts[0])]);
  const std::vector<bool> of_end =
      reports::causal_slice(run, std::array{history.records.back().event});
  EXPECT_TRUE(of_end[raw(parts[0])] && of_end[raw(parts[1])]);
}

}  // namespace
}  // namespace revenant::testing
