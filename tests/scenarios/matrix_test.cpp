#include <filesystem>
#include <sstream>

#include <gtest/gtest.h>

#include "scenarios/cli/command_line.h"
#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

nlohmann::json cell_in(const nlohmann::json& matrix, const std::string& property) {
  for (const nlohmann::json& cell : matrix.at("cells")) {
    if (cell.at("property") == property) return cell;
  }
  return {};
}

TEST(MatrixLongSweeps, AViolatedCellHasItsConditionsAndACaseThatReplays) {
  const Program program;
  const Finished run = program.run({"matrix", "--committer", "v1", "--store", "hdfs", "--json"});
  ASSERT_EQ(run.status, 0) << run.err;
  const nlohmann::json matrix = run.json();
  EXPECT_EQ(matrix["cells"].size(), orders().checked.size() + 7);
  EXPECT_EQ(cell_in(matrix, "concurrent")["verdict"], "held");
  EXPECT_EQ(cell_in(matrix, "same-table")["verdict"], "violated");
  const nlohmann::json lost = cell_in(matrix, "complete");
  EXPECT_EQ(lost["verdict"], "violated");
  EXPECT_EQ(lost["faults"], 1);
  EXPECT_EQ(lost["violated_under"].size(), 4);
  EXPECT_GT(lost["silent_runs"], 0);
  EXPECT_EQ(lost["permanent_runs"], lost["violating_runs"]);
  for (const nlohmann::json& variant : cell_in(matrix, "exclusive").at("violated_under"))
    EXPECT_EQ(variant["policy"], "spark");
  EXPECT_EQ(cell_in(matrix, "settles")["silent_runs"], 0);
  for (const nlohmann::json& cell : matrix["cells"]) {
    EXPECT_GE(cell["seeds"], 2000);
    if (cell["verdict"] == "violated") EXPECT_EQ(program.run({"replay", cell["case"]}).status, 1);
  }
  EXPECT_EQ(cell_in(matrix, "abortable")["verdict"], "held");
  EXPECT_EQ(cell_in(matrix, "abortable")["depth"], 1);
  const nlohmann::json& costs = matrix["costs"];
  EXPECT_GT(costs.at(2)["job_commit_seconds"], 5 * costs.at(1)["job_commit_seconds"].get<double>());
}

TEST(MatrixSweeps, KnowsTheCasesOfLongerSearchesAndSaysWhatItDidNotTest) {
  const Program program;
  const auto glance = [&](const std::string& committer, const std::string& store) {
    return program.run({"matrix", "--committer", committer, "--store", store, "--seeds=1",
                        "--faults=0", "--json"});
  };
  EXPECT_EQ(cell_in(glance("magic", "s3").json(), "complete")["verdict"], "violated");
  EXPECT_EQ(cell_in(glance("presto", "hdfs").json(), "complete")["verdict"], "violated");
  const nlohmann::json refused = glance("manifest", "s3").json();
  EXPECT_EQ(cell_in(refused, "continuity")["verdict"], "violated");
  EXPECT_THAT(refused["refused"].dump(), HasSubstr("Hadoop refuses"));
  const Finished safe = program.run({"matrix", "--committer=snapshot", "--store=s3",
                                     "--policy=presto", "--seeds=1", "--faults=0", "--json"});
  EXPECT_EQ(safe.status, 3);
  EXPECT_EQ(cell_in(safe.json(), "abortable")["verdict"], "not tested");
  EXPECT_EQ(cell_in(safe.json(), "consistent")["verdict"], "not tested");
}

TEST(MatrixSweeps, ACellsCaseChecksOnlyItsPropertySoThatItCanConfirmAFix) {
  const Program program;
  const nlohmann::json matrix =
      program.run({"matrix", "--committer=v1", "--store=hdfs", "--seeds=1", "--faults=0", "--json"})
          .json();
  const std::string path = cell_in(matrix, "same-table")["case"];
  EXPECT_EQ(program.run({"replay", path, "--json"}).json()["checked"].size(), 1);
  EXPECT_EQ(program.run({"replay", path, "--set=committer=fenced"}).status, 0);
  const std::string lost = cell_in(matrix, "complete")["case"];
  EXPECT_THAT(
      program.run({"replay", lost, "--set=committer=fenced", "--json"}).json()["violations"],
      IsEmpty());
}

TEST(MatrixSweeps, TakesFiltersAndOptionsAndSaysWhatItLeftOut) {
  const Program program;
  const Finished run =
      program.run({"matrix", "--committer=emr", "--store=s3,hdfs", "--policy=spark",
                   "--names=unique", "--seeds=100", "--set", "policy.fail_fast=true"});
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out,
              AllOf(StartsWith("emr on s3\n"), HasSubstr("✗ abortable: 1 fault; spark; "),
                    Not(HasSubstr("✗ exclusive")), HasSubstr("held in 100 seeds and all "),
                    HasSubstr(R"(– "emr" cannot write to hdfs: it needs multipart uploads)")));
}

TEST(MatrixSweeps, DoesNotBlameAConflictModeForRefusingToAppend) {
  const Finished run = Program().run({"matrix", "--committer=staging", "--store=s3", "--seeds=40",
                                      "--faults=0", "--set", "committer.conflict=fail", "--json"});
  EXPECT_EQ(cell_in(run.json(), "live")["verdict"], "held");
  EXPECT_EQ(cell_in(run.json(), "same-table")["vacuous"], true);
}

TEST(Matrix, SaysWhatWasMeant) {
  const Program program;
  EXPECT_THAT(program.run({"matrix", "--committer=directory"}).err,
              HasSubstr(R"(is "staging" here)"));
  EXPECT_THAT(program.run({"matrix", "--set", "commit.parallelism=2"}).err,
              HasSubstr("knobs.commit.parallelism?"));
  EXPECT_THAT(
      program.run({"matrix", "--committer=v1,staging", "--set", "committer.conflict=fail"}).err,
      HasSubstr("in the row of v1"));
}

// The verdict follows the code and not the name, and a name stays text.
TEST(MatrixSweeps, JudgesAUsersCommitterBySearchAlone) {
  scenarios::Registry registry = scenarios::Registry::built_in();
  registry.committers = {registry.committers.at(0),
                         engine::CommitterType(registry.committers.at(9))};
  registry.committers[0].name = "direct|<b>";
  registry.committers[1].name = "fenced";
  const ScratchFolder folder;
  std::ostringstream out;
  EXPECT_EQ(scenarios::run_command_line(
                {"revenant", "matrix", "--store=s3", "--seeds=60", "--faults=0", "--no-shrink",
                 "--markdown", "--out", folder.path("out")},
                [&] { return registry; }, out, out),
            0);
  EXPECT_THAT(out.str(),
              AllOf(HasSubstr("| direct\\|\\<b\\> | s3 | ✓ |"), HasSubstr("| fenced | s3 | ✗ ")));
}

}  // namespace
}  // namespace revenant::testing
