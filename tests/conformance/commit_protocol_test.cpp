// The behaviours that Hadoop's `AbstractITCommitProtocol` asks of a committer, by its order, over
// every committer and store. Where a protocol must fail one, the test says how. Four have no
// counterpart here: 3 (storage classes), 16 (statistics in the marker), and 20 and 21 (job ids,
// which the engine always has).

#include <gtest/gtest.h>

#include "sim/cluster/fiber_group.h"
#include "tests/support/commit_rig.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

using CommitterOnStore = std::pair<std::string, sim::StoreKind>;

std::vector<CommitterOnStore> every_pair() {
  std::vector<CommitterOnStore> pairs;
  for (const engine::CommitterType& type : built_in_registry().committers) {
    for (std::size_t store = 0; store < sim::kStoreNames.size(); ++store) {
      if (type.traits.can_write_to(static_cast<sim::StoreKind>(store)))
        pairs.emplace_back(type.name, static_cast<sim::StoreKind>(store));
    }
  }
  return pairs;
}

class CommitProtocol : public ::testing::TestWithParam<CommitterOnStore> {
 protected:
  using Job = CommitRig::Job;
  using Names = std::set<std::string>;

  [[nodiscard]] static bool is(const Names& names) { return names.contains(GetParam().first); }
  [[nodiscard]] static bool is_on_s3() { return is_s3(GetParam().second); }
  [[nodiscard]] static bool shows_at_write() { return is({"direct", "stocator"}); }

  [[nodiscard]] static bool shows_before_job_commit() {
    return shows_at_write() || is({"v2", "emr"}) || (is({"presto"}) && is_on_s3());
  }

  /// Runs `steps` with a job that is set up.
  void with_job(const std::function<void(Job&)>& steps) {
    rig.drive([&](sim::Process& driver) {
      process = &driver;
      Job& job = rig.job();
      ASSERT_TRUE(job.half->set_up());
      steps(job);
    });
  }

  static void finish(Job& job, int unit, const std::string& partition = "") {
    auto attempt = CommitRig::write(job, unit, 0, 1, partition);
    EXPECT_TRUE(CommitRig::commit_and_accept(job, attempt));
  }

  static bool commits(Job& job) { return job.half->commit() == engine::Decision::committed; }
  static bool aborts(Job& job) { return job.half->abort() == engine::Decision::aborted; }

  /// Some protocols leave to the janitor what the job itself cannot know of.
  void expect_tidy(Job& job, bool needs_janitor) {
    if (needs_janitor) EXPECT_TRUE(job.half->janitor(true));
    EXPECT_THAT(rig.leftovers(), IsEmpty());
  }

  CommitRig rig{GetParam().first, GetParam().second};
  sim::Process* process = nullptr;
};

INSTANTIATE_TEST_SUITE_P(All, CommitProtocol, ::testing::ValuesIn(every_pair()),
                         [](const auto& each) {
                           std::string name =
                               each.param.first + '_' +
                               std::string(sim::kStoreNames.at(sim::raw(each.param.second)));
                           std::replace(name.begin(), name.end(), '-', '_');
                           return name;
                         });

TEST_P(CommitProtocol, T01ALaterJobAttemptRecoversATaskOrStartsAfresh) {
  with_job([&](Job& first) {
    auto earlier = CommitRig::write(first, 0);
    const auto message = CommitRig::commit(earlier);
    ASSERT_TRUE(message && first.half->accept(earlier.id, *message));
    Job& second = rig.job(1, "t", 1);
    if (!rig.type().traits.recovers_tasks) ASSERT_TRUE(second.half->abort());
    ASSERT_TRUE(second.half->set_up());
    std::vector<std::string> expected{"1:0.0"};
    if (rig.type().traits.recovers_tasks) {
      ASSERT_TRUE(second.half->recover_task(earlier.id, *message));
    } else {
      auto again = CommitRig::write(second, 0, 0, 1, "", 1);
      ASSERT_TRUE(CommitRig::commit_and_accept(second, again));
      expected = {"1:0.0.1"};
    }
    ASSERT_TRUE(commits(second));
    EXPECT_THAT(rig.contents(), ::testing::UnorderedElementsAreArray(expected));
    EXPECT_EQ(rig.pending_uploads(), 0);
  });
}

TEST_P(CommitProtocol, T02FilesAppearAtJobCommitAndNothingIsLeft) {
  with_job([&](Job& job) {
    auto attempt = CommitRig::write(job, 0, 0, 2);
    EXPECT_EQ(rig.contents().size(), shows_at_write() ? 2 : 0);
    ASSERT_TRUE(CommitRig::commit_and_accept(job, attempt));
    EXPECT_EQ(rig.contents().size(), shows_before_job_commit() ? 2 : 0);
    ASSERT_TRUE(commits(job));
    EXPECT_THAT(rig.contents(), ElementsAre("1:0.0", "1:0.0"));
    expect_tidy(job, false);
  });
}

TEST_P(CommitProtocol, T04CommittingATaskAgainAfterJobCommitChangesNothing) {
  with_job([&](Job& job) {
    auto attempt = CommitRig::write(job, 0);
    ASSERT_TRUE(CommitRig::commit_and_accept(job, attempt) && commits(job));
    const bool must_fail = is({"staging", "partitioned", "magic", "manifest"});
    EXPECT_EQ(attempt.half->commit().has_value(), !must_fail);
    EXPECT_THAT(rig.contents(), ElementsAre("1:0.0"));
  });
}

TEST_P(CommitProtocol, T05OfTwoAttemptsThatCommitInTurnOnlyTheSecondAppears) {
  with_job([&](Job& job) {
    auto first = CommitRig::write(job, 0, 0);
    ASSERT_TRUE(CommitRig::commit(first));
    auto second = CommitRig::write(job, 0, 1);
    ASSERT_TRUE(CommitRig::commit_and_accept(job, second) && commits(job));
    if (is({"stocator"})) {
      EXPECT_THAT(rig.contents(), ElementsAre("1:0.0", "1:0.1"));
    } else {
      const bool first_keeps_name =
          is({"lifespan-rename"}) && GetParam().second != sim::StoreKind::posix;
      EXPECT_THAT(rig.contents(), ElementsAre(first_keeps_name ? "1:0.0" : "1:0.1"));
    }
  });
}

TEST_P(CommitProtocol, T06RepeatingAJobCommitSucceedsIfTheTraitsSaySoAndHarmsNothing) {
  with_job([&](Job& job) {
    finish(job, 0);
    ASSERT_TRUE(commits(job));
    const bool has_succeeded = commits(job);
    if (rig.type().traits.repeatable_commit) EXPECT_TRUE(has_succeeded);
    if (is({"v1", "manifest", "staging", "partitioned", "magic"})) EXPECT_FALSE(has_succeeded);
    EXPECT_THAT(rig.contents(), ElementsAre("1:0.0"));
  });
}

TEST_P(CommitProtocol, T07ATaskWithoutOutputCommits) {
  with_job([&](Job& job) {
    auto attempt = CommitRig::write(job, 0, 0, 0);
    EXPECT_TRUE(CommitRig::commit_and_accept(job, attempt) && commits(job));
    EXPECT_THAT(rig.contents(), IsEmpty());
  });
}

TEST_P(CommitProtocol, T08And15TasksThatCommitOneSubdirectoryAtOnceDoNotNestIt) {
  with_job([&](Job& job) {
    sim::FiberGroup tasks(*process);
    for (const int unit : {0, 1})
      tasks.spawn(std::to_string(unit), [&job, unit] { finish(job, unit, "a=1/b=2/"); });
    tasks.join();
    ASSERT_TRUE(commits(job));
    EXPECT_THAT(rig.contents(), ElementsAre("1:0.0", "1:1.0"));
    EXPECT_EQ(job.context->store().list_directory("t/a=1/b=2").value().size(), 2);
  });
}

TEST_P(CommitProtocol, T09And10And13AnIdleTaskAndJobAbortAndAgain) {
  with_job([&](Job& job) {
    CommitRig::write(job, 0, 0, 0).half->abort();
    EXPECT_TRUE(aborts(job));
    EXPECT_TRUE(aborts(job));
    expect_tidy(job, false);
  });
}

TEST_P(CommitProtocol, T11JobCommitHidesAndCancelsAnUncommittedTask) {
  with_job([&](Job& job) {
    const auto uncommitted = CommitRig::write(job, 0);
    ASSERT_TRUE(commits(job));
    EXPECT_EQ(rig.contents().size(), shows_at_write() ? 1 : 0);
    expect_tidy(job, is({"emr", "presto", "lifespan-rename"}));
  });
}

TEST_P(CommitProtocol, T12TaskAbortThenJobAbortLeavesNothing) {
  with_job([&](Job& job) {
    CommitRig::write(job, 0, 0, 2).half->abort();
    ASSERT_TRUE(aborts(job));
    EXPECT_EQ(rig.contents().size(), is({"direct"}) ? 2 : 0);
    expect_tidy(job, false);
  });
}

TEST_P(CommitProtocol, T14JobAbortAloneRemovesAttemptsAndUploads) {
  with_job([&](Job& job) {
    finish(job, 0);
    const auto uncommitted = CommitRig::write(job, 1);
    ASSERT_TRUE(aborts(job));
    const std::size_t committed = is({"v2", "emr", "direct"}) ? 1 : 0;
    EXPECT_EQ(rig.contents().size(), committed + (is({"direct"}) ? 1 : 0));
    expect_tidy(job, is({"emr"}));
  });
}

TEST_P(CommitProtocol, T17TheDriverCanAbortATask) {
  with_job([&](Job& job) {
    const auto lost = CommitRig::write(job, 0);
    rig.job().half->abort_task(lost.id);
    // The others leave that to the job's end, or cannot do it at all.
    if (!is({"fenced", "snapshot", "emr", "presto"})) EXPECT_THAT(rig.leftovers(), IsEmpty());
    ASSERT_TRUE(commits(job));
    EXPECT_EQ(rig.contents().size(), is({"direct"}) ? 1 : 0);
  });
}

TEST_P(CommitProtocol, T18JobsWithNeighbouringDestinationsBothSucceed) {
  with_job([&](Job& first) {
    Job& second = rig.job(2, "t0");
    ASSERT_TRUE(second.half->set_up());
    finish(first, 0);
    finish(second, 0);
    ASSERT_TRUE(commits(first) && first.half->janitor(true) && commits(second));
    EXPECT_THAT(rig.contents("t"), ElementsAre("1:0.0"));
    EXPECT_THAT(rig.contents("t0"), ElementsAre("2:0.0"));
  });
}

TEST_P(CommitProtocol, T19JobsThatShareADestinationBothSucceedUnlessOneCleansUpTheOthersWork) {
  for (const char* sweep : {"none", "all"}) {
    CommitRig shared(GetParam().first, GetParam().second, {{"upload_sweep", sweep}});
    shared.drive([&](sim::Process& /*driver*/) {
      Job& first = shared.job(2);
      Job& second = shared.job(3);
      ASSERT_TRUE(first.half->set_up() && second.half->set_up());
      finish(first, 0);
      auto late = CommitRig::write(second, 0);
      ASSERT_TRUE(is({"v1", "v2"}) || CommitRig::commit_and_accept(second, late));
      ASSERT_TRUE(commits(first));
      if (is({"v1", "v2"})) ASSERT_TRUE(CommitRig::commit_and_accept(second, late));
      const bool is_swept = std::string(sweep) == "all" && is({"staging", "partitioned", "magic"});
      EXPECT_EQ(commits(second), !is_swept && !is({"v1", "manifest"}));  // v2 loses it in silence.
      EXPECT_EQ(shared.contents().size(), is_swept || is({"v1", "v2", "manifest"}) ? 1 : 2);
    });
  }
}

TEST_P(CommitProtocol, T22AScenarioGetsTheCommitterThatItNames) {
  const scenarios::QueryScenario scenario = library_scenario(
      "small.json", {"committer=" + GetParam().first,
                     "store=" + std::string(sim::kStoreNames.at(sim::raw(GetParam().second)))});
  EXPECT_EQ(scenario.committer.type, &rig.type());
  const QueryRun run = simulate(scenario);
  EXPECT_THAT(run.violations(), IsEmpty());
  EXPECT_EQ(run.table(), "user_id,visits\n1,1\n2,1\n3,1\n4,2\n");
}

}  // namespace
}  // namespace revenant::testing
