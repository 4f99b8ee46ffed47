// Safe code is not blamed for the harness's limits.

#include "sim/kernel/sanitizer.h"
#include "tests/scenarios/command_test.h"

namespace revenant::testing {
namespace {

class LimitSweeps : public CommandTest {
 protected:
  /// A table, and then so many inserts into it.
  void inserts(std::size_t count, bool side_by_side) {
    nlohmann::json sql(count, "INSERT INTO copy SELECT * FROM visits");
    if (side_by_side) sql = nlohmann::json::array({sql});
    sql.insert(sql.begin(), "CREATE TABLE copy AS SELECT * FROM visits");
    scenario(nlohmann::json{{"sql", sql}, {"committer", "snapshot"}, {"faults", "none"}}.dump());
  }

  [[nodiscard]] double requests_of_one_run() const {
    const Finished finished = on_scenario("run", {"--seed=1", "--json"});
    EXPECT_EQ(finished.status, 0) << finished.out;
    return finished.json()["stores"]["requests"];
  }
};

TEST_F(LimitSweeps, TheJanitorHasTimeForEveryJob) {
  inserts(120, true);
  EXPECT_EQ(
      on_scenario("run", {"--seeds=2", "--no-shrink", "--set=knobs.store.list_page=2"}).status, 0);
}

TEST_F(LimitSweeps, ASnapshotJobDoesNotReadTheWholeLog) {
  inserts(100, false);
  const double few = requests_of_one_run();
  inserts(400, false);
  EXPECT_LT(requests_of_one_run(), 5 * few);
}

TEST_F(LimitSweeps, ALongLogIsAsSafeAsAShortOne) {
  for (const bool side_by_side : {false, true}) {
    inserts(14, side_by_side);
    for (const char* store : {"--set=store=s3", "--set=store=posix"}) {
      const Finished swarm = on_scenario(
          "run", {"--seeds=150", "--set=faults=swarm", "--set=policy=mapreduce", store});
      EXPECT_EQ(swarm.status, 0) << swarm.out;
    }
  }
}

TEST_F(LimitSweeps, AKeyThatIsTooLongForS3IsNamedAsTheCause) {
  const auto partitioned_by = [&](std::size_t length) {
    scenario(nlohmann::json{
        {"tables", {{"visits", {{"rows", {{1, std::string(length, 'x')}}}}}}},
        {"sql", "CREATE TABLE copy WITH (partitioned_by = ARRAY['page']) AS SELECT * FROM visits"}}
                 .dump());
  };
  partitioned_by(1100);
  for (const std::string committer : {"fenced", "snapshot", "v1", "magic", "staging", "presto"}) {
    const Finished refused =
        on_scenario("run", {"--set=committer=" + committer, "--set=faults=none"});
    EXPECT_EQ(refused.status, 3) << refused.out;
    EXPECT_THAT(first_line(refused.out), HasSubstr("1,024 bytes")) << committer;
  }
  partitioned_by(900);
  EXPECT_EQ(on_scenario("run").status, 0);
}

TEST_F(LimitSweeps, AJobThatScaleStretchesPastADayIsNoViolation) {
  scenario(R"({"knobs": {"scale": 10000000, "cpu.per_row": "1ms"}, "faults": "none",
               "tables": {"visits": {"columns": null, "rows": null, "bucketed_by": ["id"],
                          "generate": {"rows": 200, "columns": {"id": {"distribution": "sequential"}}}}}})");
  const Finished stopped = on_scenario("run", {"--seeds=2"});
  EXPECT_EQ(stopped.status, 3);
  EXPECT_THAT(stopped.out, AllOf(HasSubstr("lower knobs.scale"), Not(HasSubstr("✗ live"))));
  EXPECT_THAT(first_line(stopped.out),
              AllOf(StartsWith("? inconclusive"), HasSubstr("knobs.scale")));
}

TEST_F(LimitSweeps, TheMostBucketsRunAllAtOnce) {
  scenario(
      R"({"faults": "none", "tables": {"visits": {"buckets": 16384, "columns": null, "rows": null,
               "generate": {"rows": 50000, "columns": {"id": {"distribution": "sequential"}}}}}})");
  const Finished run = on_scenario("run", {"--seeds=2..2", "--jobs=1"});
  EXPECT_EQ(run.status, 0) << run.out;
}

TEST_F(LimitSweeps, RunningOutOfMemoryIsSaid) {
  if (sim::kAddressSanitizer)
    GTEST_SKIP() << "the sanitizer needs more address space than the limit";
  const auto within_400_mb = [&](const std::string& words) {
    return run_script(
        {"/bin/sh", "-c", "ulimit -v 400000; exec revenant run s.json --jobs 1 " + words});
  };
  scenario(R"({"tables": {"visits": {"columns": null, "rows": null,
               "generate": {"rows": 20000000, "columns": {"id": {"max": 9}, "a": {"prefix": "text"}}}}}})");
  const Finished loading = within_400_mb("--json");
  EXPECT_EQ(loading.status, 3);
  EXPECT_THAT(loading.err, HasSubstr("out of memory"));
  EXPECT_THAT(loading.json().value("error", ""), HasSubstr("out of memory"));

  scenario(R"({"cluster": {"workers": 2000}, "tables": {"visits": {"buckets": 16384}}})");
  const Finished running = within_400_mb("--seeds 2");
  EXPECT_EQ(running.status, 3);
  EXPECT_THAT(running.out,
              AllOf(HasSubstr("✗ limit in seed 1: out of memory"), Not(HasSubstr("✗ crash"))));
}

}  // namespace
}  // namespace revenant::testing
