#include <csignal>
#include <deque>

#include <fmt/core.h>

#include "faults/input/bad_input.h"
#include "reports/results/merging.h"
#include "scenarios/cli/ci_environment.h"
#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

using CommandWords = std::vector<std::string>;

CommandWords operator+(CommandWords words, const CommandWords& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

class Shards : public ::testing::Test, protected Program {
 protected:
  /// Returns the files' names.
  CommandWords run_shards(const CommandWords& sweep, int count, const std::string& stem = "shard") {
    CommandWords files;
    for (int index = 1; index <= count; ++index) {
      const Finished shard =
          run(sweep + CommandWords{fmt::format("--shard={}/{}", index, count),
                                   fmt::format("--out=part-{}", index), "--json"});
      EXPECT_NE(shard.status, 2) << shard.err;
      folder.write(files.emplace_back(fmt::format("{}-{}.json", stem, index)), shard.out);
    }
    return files;
  }

  /// Returns the merged result.
  nlohmann::json expect_exact_merge(const CommandWords& sweep, int status, int count = 4) {
    const Finished whole = run(sweep + CommandWords{"--json"});
    EXPECT_EQ(whole.status, status) << whole.out << whole.err;
    std::map<std::string, std::string> cases;
    const nlohmann::json violations = whole.json()["violations"];
    for (const auto& violation : violations)
      cases[violation["case"]] = content_of(folder.path(violation["case"]));
    std::filesystem::remove_all(folder.path("revenant-out"));

    CommandWords files = run_shards(sweep, count);
    std::reverse(files.begin(), files.end());
    const Finished merged = run(CommandWords{"merge", "--json"} + files);
    EXPECT_EQ(merged.status, status) << merged.err;
    nlohmann::json result = merged.json();
    result.erase("causes");
    for (std::size_t i = 0; result.contains("scenarios") && i < result["scenarios"].size(); ++i)
      result["scenarios"][i].erase("causes");
    EXPECT_THAT(nlohmann::json::diff(whole.json(), result).dump(1), "[]");
    for (const auto& [path, text] : cases) EXPECT_EQ(content_of(folder.path(path)), text);
    return merged.json();
  }

  std::string refusal_of(const CommandWords& files) {
    const Finished merged = run(CommandWords{"merge"} + files);
    EXPECT_EQ(merged.status, 2) << merged.out;
    return merged.err;
  }

  const CommandWords small{"run", shipped("small.json"), "--seeds=8"};
};

using ShardSweeps = Shards;

TEST_F(ShardSweeps, FourShardsOfARunMergeToTheUnshardedResultWithItsCauses) {
  const nlohmann::json merged = expect_exact_merge(
      {"run", shipped("orders.json"), "--seeds=7..306", "--set=committer=lifespan-rename",
       R"(--set=check=["no-zombie","abortable","settles"])"},
      1);
  ASSERT_GE(merged["causes"].size(), 2);
  for (const auto& cause : merged["causes"]) {
    EXPECT_FALSE(cause["broke"].empty());
    EXPECT_EQ(run({"replay", cause["case"]}).status, 1) << cause;
  }
  EXPECT_TRUE(std::filesystem::exists(folder.path(merged["violations"][0]["report"])));
}

TEST_F(ShardSweeps, SoDoThoseOfAnExplorationAndOfAFuzzer) {
  const nlohmann::json merged = expect_exact_merge(
      {"explore", shipped("small.json"), "--faults=2", "--no-shrink", "--set=committer=direct",
       R"(--set=faults={"kinds":["crash","lost-reply"]})"},
      1);
  EXPECT_EQ(merged["complete"], true);
  const CommandWords fuzz{"fuzz", "--runs=330", "--seed=11"};
  EXPECT_EQ(expect_exact_merge(fuzz, 0, 2)["runs"], 330);
  EXPECT_EQ(
      expect_exact_merge(fuzz + CommandWords{"--episode=50", "--set=committer=v2", "--no-shrink"},
                         1, 3)["runs"],
      330);
}

TEST_F(ShardSweeps, OnlyTheWholeOwesWhatIsExpectedAndAShardMayBeEmpty) {
  const CommandWords unmet = small + CommandWords{"--set=expect.violates=no-zombie"};
  EXPECT_EQ(run(unmet + CommandWords{"--shard=1/2"}).status, 0);
  EXPECT_THAT(expect_exact_merge(unmet, 1, 2)["expected_not_found"], ElementsAre("no-zombie"));
  expect_exact_merge(
      {"run", shipped("zombie.json"), shipped("small.json"), "--seeds=2", "--no-shrink"}, 0, 3);
}

TEST_F(ShardSweeps, MissingRepeatedAndMismatchedOnesAreRefusedByName) {
  const CommandWords all = run_shards(small, 3);
  EXPECT_THAT(refusal_of({all[1]}), HasSubstr("missing: shard 1/3, shard 3/3"));
  folder.write("copy.json", content_of(folder.path(all[1])));
  EXPECT_THAT(refusal_of(all + CommandWords{"copy.json"}),
              HasSubstr("shard 2/3 is given twice: in shard-2.json and in copy.json"));
  const auto beside = [&](const CommandWords& sweep, int count) {
    return refusal_of({all[0], all[2], run_shards(sweep, count, "other")[1]});
  };
  EXPECT_THAT(
      beside(small, 2),
      HasSubstr("other-2.json is from another sweep than shard-1.json: its number of shards is 2"));
  EXPECT_THAT(beside({"run", shipped("small.json"), "--seeds=9"}, 3),
              HasSubstr("range of seeds is \"1..9\""));
  EXPECT_THAT(beside(small + CommandWords{"--set=store=hdfs"}, 3), HasSubstr("store=hdfs"));
  EXPECT_THAT(beside({"run", shipped("orders.json"), "--seeds=8"}, 3),
              HasSubstr("hash of the scenario"));
  EXPECT_THAT(refusal_of({folder.write("whole.json", run(small + CommandWords{"--json"}).out)}),
              HasSubstr("whole.json is no shard"));
  EXPECT_THAT(refusal_of({folder.write("empty.json", "")}), HasSubstr("empty.json: it is empty"));
  EXPECT_THAT(
      refusal_of({folder.write("cut.json", content_of(folder.path(all[0])).substr(0, 900))}),
      HasSubstr("cut.json: malformed JSON"));
  EXPECT_THAT(refusal_of({folder.write("failed.json", run({"run", "no.json", "--json"}).out)}),
              HasSubstr("failed.json is from a command that failed: cannot read no.json"));
}

TEST_F(Shards, ThoseOfTheFirstFormatStillMerge) {
  const std::string stored = source_path("tests/scenarios/stored/shard-format-1/");
  const Finished merged = run({"merge", stored + "1.json", stored + "2.json", "--json"});
  EXPECT_EQ(merged.status, 1) << merged.err;
  EXPECT_EQ(merged.json()["runs"], 3);
  EXPECT_EQ(merged.json()["digest"], "7e04b52025dcaefd");
  for (const nlohmann::json report = merged.json(); const auto& each : report["verdicts"])
    EXPECT_NE(each["verdict"], "held") << each;
  EXPECT_EQ(run({"replay", merged.json()["violations"][0]["case"]}).status, 1);
}

TEST_F(ShardSweeps, RunUnderOpenMpi) {
  if (run_script({"sh", "-c", "command -v mpirun"}).status != 0) {
    ASSERT_EQ(std::getenv("CI"), nullptr) << "mpirun is not installed";
    GTEST_SKIP() << "./dev test installs Open MPI";
  }
  const CommandWords sweep{"run", shipped("small.json"), "--seeds=90", "--set=committer=direct",
                           "--no-shrink"};
  const Finished ranks =
      run_script(CommandWords{"env", "OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
                              "OMPI_MCA_rmaps_base_oversubscribe=1", "OMPI_MCA_plm_rsh_agent=false",
                              shipped("ci/mpirun.sh"), "3"} +
                 sweep);
  EXPECT_EQ(ranks.status, 1) << ranks.err;
  EXPECT_TRUE(std::filesystem::exists(folder.path("revenant-out/index.html")));
  const std::string whole = run(sweep).out;
  EXPECT_THAT(ranks.out, StartsWith(whole.substr(0, whole.find("✗"))));
}

TEST_F(ShardSweeps, AnInterruptedSweepResumesToTheSameResult) {
  for (
      const CommandWords& sweep : std::vector<CommandWords>{
          {"run", shipped("zombie.json"), shipped("orders.json"), "--seeds=2500", "--no-shrink"},
          {"fuzz", "--runs=1500", "--episode=1000"},
          {"explore", shipped("small.json"), "--faults=2", "--set=committer=direct", "--no-shrink",
           R"(--set=faults={"kinds":["crash","lost-reply","error-before","error-after","restart","drop"]})"}}) {
    const CommandWords resumed = sweep + CommandWords{"--json", "--resume", "--jobs=1"};
    const pid_t process = start(resumed);
    await_progress(process);
    kill(-process, SIGTERM);
    const nlohmann::json part = finish(process).json();
    ASSERT_EQ(part["interrupted"], true);
    // Only what the checkpoint holds can put this into the result.
    const std::vector<std::filesystem::directory_entry> files(
        std::filesystem::recursive_directory_iterator(folder.path("revenant-out")), {});
    for (const auto& file : files) {
      if (file.path().extension() != ".checkpoint") {
        if (file.is_regular_file()) std::filesystem::remove(file);
        continue;
      }
      nlohmann::json checkpoint = nlohmann::json::parse(content_of(file));
      checkpoint["summary"]["probes"]["from the checkpoint"] = 1;
      folder.write(file.path(), checkpoint.dump());
    }
    nlohmann::json rest = run(resumed).json();
    EXPECT_EQ(rest["probes"].erase("from the checkpoint"), 1);
    EXPECT_LT(part["runs"], rest["runs"]);
    nlohmann::json whole = run(sweep + CommandWords{"--json", "--resume"}).json();
    EXPECT_EQ(rest.erase("scenarios"), whole.erase("scenarios"));
    EXPECT_THAT(nlohmann::json::diff(whole, rest).dump(1), "[]");
    std::filesystem::remove_all(folder.path("revenant-out"));
  }
}

TEST_F(Shards, ACheckpointOutlivesAResultThatIsLostAndDoesNotOutliveAChange) {
  folder.write("program.py", "");
  const std::string more_than_a_block(100'000, '\n');
  folder.write("imported.py", more_than_a_block);
  folder.write("a.json", R"({"committer": {"command": ["python3", "program.py"], "writers": 1}})");
  const auto remarks = [&](const std::string& output) {
    return run_script({"sh", "-c", "revenant run . --seeds 1 --resume >" + output}).err;
  };
  EXPECT_THAT(remarks("/dev/full"), HasSubstr("cannot write to standard output"));
  EXPECT_THAT(remarks("/dev/full"), HasSubstr("resumed after 1 run"));
  for (const std::string& changed :
       {more_than_a_block + '#', '#' + more_than_a_block.substr(1) + '#'}) {
    folder.write("imported.py", changed);
    EXPECT_THAT(remarks("/dev/full"), Not(HasSubstr("resumed")));
    EXPECT_THAT(remarks("/dev/full"), HasSubstr("resumed after 1 run"));
  }
  folder.write("imported.py", "");
  EXPECT_THAT(remarks("/dev/null"), IsEmpty());
}

TEST(MergedRunErrors, HaveACaseOnlyForTheFirstOfEachKind) {
  std::vector<reports::ShardFile> files;
  for (const std::uint64_t index : {2U, 1U}) {
    reports::Report report;
    report.summary.add(
        {sim::Seed{index}, "assertion", fmt::format("unit {} is lost", index), {index}});
    report.shard = {{index, 2}, {}, {}, report.summary.run_errors};
    report.summary.run_errors.front().evidence.case_text = "a case";
    files.push_back({"file", {{report}}});
  }
  const reports::Summary whole = reports::merge_shards(files).all.at(0).summary;
  ASSERT_EQ(whole.run_errors.size(), 2);
  EXPECT_EQ(whole.run_errors[0].evidence.case_text, "a case");
  EXPECT_EQ(whole.run_errors[1].evidence.case_text, "");
}

std::string shard_under(const std::vector<std::pair<const char*, std::string>>& variables) {
  std::deque<ScopedVariable> scopes;
  for (const char* name :
       {"SLURM_ARRAY_TASK_ID", "SLURM_STEP_NUM_TASKS", "JOB_COMPLETION_INDEX", "JOB_COMPLETIONS",
        "CI_NODE_INDEX", "CI_NODE_TOTAL", "OMPI_COMM_WORLD_RANK"})
    scopes.emplace_back(name, std::nullopt);
  for (const auto& [name, value] : variables) scopes.emplace_back(name, value);
  std::string text;
  const std::string error = message_of<faults::BadInput>([&] {
    const faults::Shard shard = scenarios::parse_shard("auto");
    text = fmt::format("{}/{}", shard.index, shard.count);
  });
  while (!scopes.empty()) scopes.pop_back();
  return text.empty() ? error : text;
}

TEST(ShardAuto, ReadsEachSchedulersVariables) {
  const auto array = [](const char* id, const char* first, const char* last, const char* count) {
    return shard_under({{"SLURM_ARRAY_TASK_ID", id},
                        {"SLURM_ARRAY_TASK_MIN", first},
                        {"SLURM_ARRAY_TASK_MAX", last},
                        {"SLURM_ARRAY_TASK_COUNT", count},
                        {"SLURM_PROCID", "0"},
                        {"SLURM_NTASKS", "4"}});
  };
  EXPECT_EQ(array("0", "0", "7", "8"), "1/8");
  EXPECT_EQ(array("30", "10", "40", "4"), "3/4");
  EXPECT_THAT(array("2", "1", "8", "3"), HasSubstr("has gaps"));
  EXPECT_EQ(shard_under({{"SLURM_PROCID", "2"}, {"SLURM_STEP_NUM_TASKS", "5"}}), "3/5");
  EXPECT_EQ(shard_under({{"JOB_COMPLETION_INDEX", "0"}, {"JOB_COMPLETIONS", "2"}}), "1/2");
  EXPECT_THAT(shard_under({{"JOB_COMPLETION_INDEX", "0"}}), HasSubstr("JOB_COMPLETIONS is not"));
  EXPECT_EQ(shard_under({{"CI_NODE_INDEX", "4"}, {"CI_NODE_TOTAL", "4"}}), "4/4");
  EXPECT_EQ(shard_under({{"CI_NODE_INDEX", "2"},
                         {"CI_NODE_TOTAL", "2"},
                         {"OMPI_COMM_WORLD_RANK", "0"},
                         {"OMPI_COMM_WORLD_SIZE", "3"}}),
            "4/6");
  EXPECT_THAT(shard_under({}), HasSubstr("say --shard I/N"));
}

}  // namespace
}  // namespace revenant::testing
