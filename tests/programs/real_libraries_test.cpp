// Real libraries whose verdicts depend on the clock.

#include "tests/programs/program_rig.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

using nlohmann::json;

class RealLibrarySweeps : public SdkRig {
 protected:
  /// Writer 1 pauses between its data file and its commit, while writer 2 maintains the table.
  Finished maintain_beside_a_pause(const std::string& manner) {
    const bool is_lance = manner.starts_with("lance");
    const ScopedVariable path(
        "PATH",
        source_path(is_lance ? "build/lance/bin:" : "build/python/bin:") + std::getenv("PATH"));
    json pause = fault_at(
        "pause",
        is_lance ? "writer-1 / write / PUT warehouse/table/data/{1}.lance"
                 : "writer-1 / write / PUT warehouse/table/part-00000-{1}-c000.snappy.parquet",
        "s3.put", "reply");
    pause["for"] = "20s";
    write_scenario({"maintenance.py", manner},
                   {{"committer", {{"writers", 2}}}, {"faults", {pause}}});
    return replay();
  }
};

TEST_F(RealLibrarySweeps, MaintenanceAtTheDefaultRetentionSparesAPausedAppend) {
  for (const char* manner : {"vacuum", "checkpoints", "lance"}) {
    const Finished run = maintain_beside_a_pause(manner);
    EXPECT_EQ(run.status, 0) << manner << run.out << run.err;
    EXPECT_THAT(run.out, AllOf(HasSubstr("write-1 [1, 2]"), HasSubstr("write-2 [1, 2]"))) << manner;
  }
}

TEST_F(RealLibrarySweeps, MaintenanceWithoutRetentionLosesIt) {
  for (const char* manner : {"vacuum-eager", "lance-eager"}) {
    const Finished run = maintain_beside_a_pause(manner);
    EXPECT_EQ(run.status, 1) << manner << run.out << run.err;
    EXPECT_THAT(run.out, AllOf(StartsWith("✗ commits-once"), HasSubstr("FAULT"),
                               HasSubstr("reports write-1 as committed")));
  }
}

TEST_F(RealLibrarySweeps, RcloneEscapesTheClockAndOutlastsAThrottle) {
  json throttle =
      fault_at("throttle", "writer-1 / write / PUT warehouse/table/write-1", "s3.put", "request");
  throttle["for"] = "5s";
  write_scenario({"rclone.py"}, {{"faults", {throttle}}});
  const Finished run = replay();
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("reports write-1 as committed"), HasSubstr("timing was not tested")));
}

TEST_F(RealLibrarySweeps, AJvmSleepsAndDrawsInTheSimulation) {
  const std::string source = source_path("tests/programs/scripts/Sleeper.java");
  ASSERT_EQ(program.run_script({"env", "javac", "-d", ".", source}).status, 0);
  write_scenario({""}, {{"committer", {{"command", {"java", "-cp", ".", "Sleeper"}}}}});
  const Finished run = replay();
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_THAT(run.out,
              AllOf(HasSubstr(" at 2025-01-01T00:01:01."), Not(HasSubstr("timing was not"))));
  EXPECT_EQ(replay().out, run.out);
}

TEST_F(RealLibrarySweeps, SeedsGiveTheSameDigestAtAnyNumberOfJobs) {
  for (const std::string name : {"fenced", "delta", "lance"}) {
    const ScopedVariable path(
        "PATH", source_path(name == "lance" ? "build/lance/bin:" : "build/python/bin:") +
                    std::getenv("PATH"));
    const auto sweep = [&](const char* jobs) {
      return program
          .run({"run", shipped("programs/" + name + ".json"), "--no-shrink", "--json", jobs,
                "--seeds=" + std::to_string(sized(4, 100))})
          .json();
    };
    const json alone = sweep("--jobs=1");
    EXPECT_EQ(alone["broken_runs"], 0) << alone["broken"];
    EXPECT_THAT(alone.dump(), Not(HasSubstr("not forked")));
    EXPECT_EQ(sweep("--jobs=2")["digest"], alone["digest"]) << name;
  }
}

}  // namespace
}  // namespace revenant::testing
