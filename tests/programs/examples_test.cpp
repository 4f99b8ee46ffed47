#include "tests/programs/program_rig.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

class ExampleProgramSweeps : public SdkRig {
 protected:
  [[nodiscard]] Finished replay_example(const std::string& name,
                                        const nlohmann::json& fault) const {
    return program.run({"replay", shipped("programs/" + name), "--seed=1", "--allow-command",
                        "--set", "faults=" + nlohmann::json::array({fault}).dump()});
  }
};

TEST_F(ExampleProgramSweeps, TheEagerWriterLeavesAZombiesFile) {
  const Finished run = replay_example(
      "eager.json",
      fault_at("lost-reply",
               "job 1 / unit 0 / attempt 0 / commit / commit_task / POST warehouse/copied/job1-{1}",
               "s3.complete_upload", "reply"));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(StartsWith("✗ no-zombie"),
                             HasSubstr("from attempt 0.0, and attempt 0.1 was accepted")));
}

TEST_F(ExampleProgramSweeps, TheFencedWriterOutlivesFailedCallsAndItsCoordinator) {
  const std::string step = "job 1 / coordinator 0 / commit / commit_job / ";
  for (const auto& fault :
       {fault_at("lost-reply", step + "PUT warehouse/copied/_commits/job1", "s3.put", "reply"),
        fault_at("lost-reply", step + "POST warehouse/copied/job1-{1}", "s3.complete_upload",
                 "reply"),
        fault_at("conflict", step + "PUT warehouse/copied/_commits/job1", "s3.put", "effect"),
        fault_at("error-in-body", step + "POST warehouse/copied/job1-{1}", "s3.complete_upload",
                 "request"),
        fault_at("crash", step + "POST warehouse/copied/job1-{2}", "s3.complete_upload",
                 "request")}) {
    if (!is_long_tier() && fault["fault"] == "lost-reply") continue;
    const Finished run = replay_example("fenced.json", fault);
    EXPECT_EQ(run.status, 0) << run.out;
    EXPECT_THAT(run.out, AllOf(HasSubstr("job succeeded"), Not(HasSubstr("commit_job fails"))));
  }
}

TEST_F(ExampleProgramSweeps, TheFencedWriterOverwritesAndTheEagerOneIsRefused) {
  const auto overwriting = [&](const std::string& name, const std::string& mode) {
    return program.run(
        {"run", shipped("programs/" + name), "--seeds=3", "--dump=dump",
         R"(--set=tables.daily={"columns": {"id": "bigint"}, "rows": [[1], [7]], "partitioned_by": ["id"]})",
         "--set=sql=INSERT OVERWRITE daily SELECT id FROM events",
         "--set=settings.spark.sql.sources.partitionOverwriteMode=" + mode});
  };
  for (const auto& [mode, rows] :
       {std::pair("static", "id\n1\n2\n"), std::pair("dynamic", "id\n1\n2\n7\n")}) {
    const Finished run = overwriting("fenced.json", mode);
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    EXPECT_EQ(content_of(program.folder.path("dump/daily.csv")), rows);
  }
  EXPECT_THAT(overwriting("eager.json", "static").err,
              HasSubstr(R"(does not give it "overwrites": true)"));
}

TEST_F(ExampleProgramSweeps, DeltaRsCommitsTwiceAfterAnErrorThatHadItsEffect) {
  const std::string commit =
      "writer-2 / write / PUT warehouse/table/_delta_log/00000000000000000001.json";
  EXPECT_EQ(
      replay_example("delta.json", fault_at("error-before", commit, "s3.put", "request")).status,
      0);
  EXPECT_THAT(replay_example("delta.json", fault_at("error-after", commit, "s3.put", "reply")).out,
              StartsWith("✗ commits-once: write-2 was reported as committed, and the table's "
                         "history has it 2 times"));
}

}  // namespace
}  // namespace revenant::testing
