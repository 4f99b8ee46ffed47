// The calls that unmodified Hadoop 3.4.2 makes when two tasks write two files each, as they were
// logged by a wrapper around its filesystem.

#include <gtest/gtest.h>

#include "tests/support/commit_rig.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

using Calls = std::vector<std::string>;

/// Spells out the directories that the tables below give a letter.
class HadoopCalls : public ::testing::Test {
 protected:
  void expect_calls(CommitRig& rig, const Calls& expected) {
    Calls made = rig.calls();
    for (std::string& call : made) {
      for (const auto& [path, letter] : letters) {
        for (auto at = call.find(path); at != std::string::npos; at = call.find(path))
          call.replace(at, path.size(), letter);
      }
    }
    EXPECT_EQ(made, expected);
  }

  /// Writes and commits a task, and forgets its calls.
  static void finish_task(CommitRig& rig, CommitRig::Job& job, int unit) {
    auto attempt = CommitRig::write(job, unit, 0, 2);
    EXPECT_TRUE(CommitRig::commit(attempt));
    std::ignore = rig.calls();
  }

  std::vector<std::pair<std::string, std::string>> letters{
      {"t/_temporary/0/_temporary/attempt_job1_", "W"},
      {"t/_temporary/0/task_job1_", "C"},
      {"t/_temporary/0", "J"},
      {"t/_temporary/job1/00/tasks/attempt_job1_", "W"},
      {"t/_temporary/job1/00/manifests/attempt_job1_", "T"},
      {"t/_temporary/job1/00/manifests/task_job1_", "M"},
      {"t/_temporary/job1/00/_SUCCESS.tmp", "S"},
      {"t/_temporary/job1/00", "J"},
      {"-manifest.json.tmp", ""},
      {"-manifest.json", ""},
      {"part-job1-", "f"}};
};

TEST_F(HadoopCalls, V1) {
  CommitRig rig("v1", sim::StoreKind::hdfs);
  rig.drive([&](sim::Process& /*process*/) {
    CommitRig::Job& job = rig.job();
    ASSERT_TRUE(job.half->set_up());
    expect_calls(rig, {"mkdirs J"});
    auto first = CommitRig::write(job, 0, 0, 2);
    expect_calls(rig,
                 {"create W0.0/f0-0", "close W0.0/f0-0", "create W0.0/f0-1", "close W0.0/f0-1"});
    ASSERT_EQ(first.half->needs_commit(), true);
    expect_calls(rig, {"stat W0.0"});
    ASSERT_TRUE(first.half->commit());
    expect_calls(rig, {"stat W0.0", "stat C0", "rename W0.0 C0"});
    auto second = CommitRig::write(job, 0, 1, 2);
    std::ignore = rig.calls();
    ASSERT_TRUE(second.half->commit());
    expect_calls(rig, {"stat W0.1", "stat C0", "delete C0", "rename W0.1 C0"});
    job.half->abort_task(first.id);
    expect_calls(rig, {"delete W0.0"});
    finish_task(rig, job, 1);
    ASSERT_TRUE(job.half->commit());
    expect_calls(rig, {"list J", "stat t", "list C0", "stat t/f0-0", "rename C0/f0-0 t/f0-0",
                       "stat t/f0-1", "rename C0/f0-1 t/f0-1", "stat t", "list C1", "stat t/f1-0",
                       "rename C1/f1-0 t/f1-0", "stat t/f1-1", "rename C1/f1-1 t/f1-1",
                       "delete t/_temporary", "create t/_SUCCESS", "close t/_SUCCESS"});
    ASSERT_TRUE(job.half->abort());
    expect_calls(rig, {"delete t/_temporary"});
  });
}

TEST_F(HadoopCalls, V2) {
  CommitRig rig("v2", sim::StoreKind::hdfs);
  rig.drive([&](sim::Process& /*process*/) {
    CommitRig::Job& job = rig.job();
    ASSERT_TRUE(job.half->set_up());
    expect_calls(rig, {"mkdirs J"});
    auto first = CommitRig::write(job, 0, 0, 2);
    auto second = CommitRig::write(job, 0, 1, 2);
    std::ignore = rig.calls();
    ASSERT_EQ(first.half->needs_commit(), true);
    expect_calls(rig, {"stat W0.0"});
    ASSERT_TRUE(first.half->commit());
    expect_calls(rig, {"stat W0.0", "stat t", "list W0.0", "stat t/f0-0", "rename W0.0/f0-0 t/f0-0",
                       "stat t/f0-1", "rename W0.0/f0-1 t/f0-1"});
    ASSERT_TRUE(second.half->commit());
    expect_calls(rig, {"stat W0.1", "stat t", "list W0.1", "stat t/f0-0", "delete t/f0-0",
                       "rename W0.1/f0-0 t/f0-0", "stat t/f0-1", "delete t/f0-1",
                       "rename W0.1/f0-1 t/f0-1"});
    first.half->abort();
    expect_calls(rig, {"delete W0.0"});
    finish_task(rig, job, 1);
    ASSERT_TRUE(job.half->commit());
    expect_calls(rig, {"delete t/_temporary", "create t/_SUCCESS", "close t/_SUCCESS"});
    ASSERT_TRUE(job.half->abort());
    expect_calls(rig, {"delete t/_temporary"});
  });
}

TEST_F(HadoopCalls, Manifest) {
  CommitRig rig("manifest", sim::StoreKind::hdfs);
  rig.drive([&](sim::Process& /*process*/) {
    CommitRig::Job& job = rig.job();
    ASSERT_TRUE(job.half->set_up());
    expect_calls(
        rig, {"stat J", "mkdirs J", "stat J/manifests", "mkdirs J/manifests", "delete t/_SUCCESS"});
    auto first = CommitRig::write(job, 0, 0, 0);
    ASSERT_EQ(first.half->needs_commit(), true);
    expect_calls(rig, {"stat W0.0", "mkdirs W0.0"});
    ASSERT_TRUE(first.half->commit());
    expect_calls(rig, {"list W0.0", "delete T0.0", "create T0.0", "close T0.0", "stat T0.0",
                       "stat M0", "rename T0.0 M0"});
    auto second = CommitRig::write(job, 0, 1, 2);
    std::ignore = rig.calls();
    ASSERT_TRUE(second.half->commit());
    expect_calls(rig, {"list W0.1", "delete T0.1", "create T0.1", "close T0.1", "stat T0.1",
                       "stat M0", "delete M0", "rename T0.1 M0"});
    job.half->abort_task(first.id);
    expect_calls(rig, {"delete W0.0"});
    finish_task(rig, job, 1);
    ASSERT_TRUE(job.half->commit());
    expect_calls(rig, {"msync", "list J/manifests", "read M0", "read M1", "rename W0.1/f0-0 t/f0-0",
                       "rename W0.1/f0-1 t/f0-1", "rename W1.0/f1-0 t/f1-0",
                       "rename W1.0/f1-1 t/f1-1", "delete S", "create S", "close S", "stat S",
                       "stat t/_SUCCESS", "rename S t/_SUCCESS", "stat t/_temporary",
                       "list J/tasks", "delete W0.1", "delete W1.0", "delete t/_temporary"});
  });
}

TEST_F(HadoopCalls, AFailedManifestRenameStartsOverFromTheDeleteFiveTimesInAll) {
  const auto commit_after = [](std::uint32_t failures) {
    faults::Plan plan;
    for (std::uint32_t call = 1; call <= 5 * failures; ++call)  // Each rename has five tries.
      plan.push_back({faults::FaultKind::error_before, {"driver", "hdfs.rename", call}});
    CommitRig rig("manifest", sim::StoreKind::hdfs, {}, plan);
    std::pair<bool, std::int64_t> result;
    rig.drive([&](sim::Process& /*process*/) {
      CommitRig::Job& job = rig.job();
      ASSERT_TRUE(job.half->set_up());
      auto attempt = CommitRig::write(job, 0);
      std::ignore = rig.calls();
      result.first = attempt.half->commit().has_value();
      for (const std::string& call : rig.calls())
        result.second += call.starts_with("delete") ? 1 : 0;
    });
    return result;
  };
  EXPECT_EQ(commit_after(1), std::pair(true, std::int64_t{2}));
  EXPECT_EQ(commit_after(5), std::pair(false, std::int64_t{5}));
}

}  // namespace
}  // namespace revenant::testing
