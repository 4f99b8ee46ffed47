// Real Hadoop and Spark classes as the engine's committer: one short case of each.

#include "scenarios/programs/hadoop/jvm_actor.h"
#include "tests/programs/spark_rig.h"

namespace revenant::testing {
namespace {

using nlohmann::json;

class HadoopClassSweeps : public SparkRig {
 protected:
  /// The scenario's `committer` for a class of tests/programs/scripts.
  json compiled(const std::string& name) {
    const Finished javac =
        program.run_script({"sh", "-c", R"(javac -proc:none -cp "$SPARK_HOME/jars/*" -d . "$0")",
                            source_path("tests/programs/scripts/" + name + ".java")});
    EXPECT_EQ(javac.status, 0) << javac.err;
    return {{"class", name}, {"class_path", {program.folder.path("")}}};
  }
};

constexpr const char* kFirstCommit = "job 1 / unit 0 / attempt 0 / commit";

TEST(HadoopIds, AreSpelledAsTheModelsSpellThem) {
  EXPECT_EQ(scenarios::with_engine_ids(
                "task_job1_0000_m_000030/attempt_job1_0000_m_000000_1012-manifest"),
            "task_job1_30/attempt_job1_0.12.1-manifest");
}

TEST_F(HadoopClassSweeps, ARenameWhoseReplyIsLostGetsItsFirstAnswer) {
  const Finished run = replay_shipped(
      "hadoop-v1.json", {fault_at("lost-reply", kFirstCommit, "hdfs.rename", "reply")});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("job succeeded, reporting 4 rows"), Not(HasSubstr("throws"))));
}

TEST_F(HadoopClassSweeps, V2KeepsTheFilesOfALostAttempt) {
  const Finished run =
      replay_shipped("hadoop-v2.json", {fault_at("crash", kFirstCommit, "hdfs.rename", "reply")},
                     {"--set=committer.names=unique"});
  EXPECT_EQ(run.status, 1) << run.out << run.err;
  EXPECT_THAT(run.out, AllOf(HasSubstr("✗ exclusive"), HasSubstr("attempt_job1_0000_m_000000_0")));
}

TEST_F(HadoopClassSweeps, TheManifestCommittersPoolHasAScopeForEachFile) {
  const Finished run =
      replay_shipped("hadoop-manifest.json",
                     {fault_at("error-before", "job 1 / coordinator 0 / commit / part-job1-1-0",
                               "hdfs.rename", "request")},
                     {"--set=knobs.store.tries=1"});
  EXPECT_EQ(run.status, 1) << run.out << run.err;
  EXPECT_THAT(
      run.out,
      HasSubstr(
          "✗ settles: the job was reported in doubt: could not commit the job: server error"));
}

TEST_F(HadoopClassSweeps, SparksProtocolLosesBothPartitionsToOneError) {
  json error = fault_at("error-before", "job 1 / coordinator 0 / commit", "hdfs.rename", "request");
  error["at"]["ordinal"] = 3;
  const Finished run = replay_shipped("spark-protocol.json", {error},
                                      {"--set=knobs.store.tries=1", "--set=check=durable"});
  EXPECT_EQ(run.status, 1) << run.out << run.err;
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("no new rows are in their place"), HasSubstr("commit_job throws")));
}

TEST_F(HadoopClassSweeps, AUsersJarIsJudgedAndNoJvmOutlivesTheCommand) {
  ASSERT_EQ(
      program
          .run_script(
              {"sh", "-c",
               R"(javac -proc:none -cp "$SPARK_HOME/jars/*" -d . "$0" && jar cf own.jar *.class && mkdir temporary)",
               source_path("tests/programs/scripts/InPlaceCommitter.java")})
          .status,
      0);
  const ScopedVariable temporary("TMPDIR", program.folder.path("temporary"));
  const json committer{{"class", "InPlaceCommitter"},
                       {"class_path", {program.folder.path("own.jar")}}};
  const Finished run =
      program.run({"run", shipped("programs/hadoop-v1.json"), "--seeds=40", "--jobs=1",
                   "--no-shrink", "--set=check=abortable", "--set=faults.kinds=cancel",
                   "--set=committer=" + committer.dump()});
  EXPECT_EQ(run.status, 1) << run.out << run.err;
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("✗ abortable"), HasSubstr("lacks WebHDFS's GETCONTENTSUMMARY")));
  EXPECT_THAT(
      program
          .run_script(
              {"sh", "-c", R"(grep -ls "$TMPDIR/revenant[-]" /proc/[0-9]*/cmdline; ls "$TMPDIR")"})
          .out,
      IsEmpty());
}

TEST_F(HadoopClassSweeps, AClassMayRelyOnHsyncAndOwesOnlyTheCleaningThatItCanDo) {
  const json committer = compiled("JournalCommitter");
  const auto sweep = [&](const std::string& command, const std::string& change) {
    return program.run({command, shipped("programs/hadoop-v1.json"), "--jobs=1", "--no-shrink",
                        "--set=committer=" + committer.dump(), R"(--set=check=["clean", "live"])",
                        "--set=faults.kinds=crash", "--set=" + change});
  };
  const Finished crashes = sweep("explore", "committer.settings.journal.stays=false");
  EXPECT_EQ(crashes.status, 0) << crashes.out << crashes.err;
  const Finished littered = sweep("explore", "committer.settings.journal.stays=true");
  EXPECT_THAT(littered.out, HasSubstr("✗ clean: the committer left the file"));
}

TEST_F(HadoopClassSweeps, RequestsFromASharedPoolComeInOneOrder) {
  const json committer = compiled("ThreadedCommitter");
  const auto digest = [&](const std::string& slow_safepoints) {
    const Finished run = program.run({"run", shipped("programs/hadoop-v1.json"), "--seeds=12",
                                      "--jobs=1", "--json", "--set=committer=" + committer.dump(),
                                      "--set=committer.settings.slow.safepoints=" + slow_safepoints,
                                      "--set=check=rows", "--set=faults=none"});
    EXPECT_EQ(run.status, 0) << run.out << run.err;
    return json::parse(run.out).at("digest");
  };
  EXPECT_EQ(digest("0"), digest("5"));
}

TEST_F(HadoopClassSweeps, ACrashedActorThatSwallowsAnInterruptDoesNotHoldUpTheNextRun) {
  const Finished run = program.run({"explore", shipped("programs/hadoop-v1.json"), "--jobs=1",
                                    "--no-shrink", "--set=check=live", "--set=faults.kinds=crash",
                                    "--set=committer=" + compiled("StubbornCommitter").dump()});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
}

TEST_F(HadoopClassSweeps, AClassThatCannotBeDrivenIsNotConvicted) {
  const Finished run = replay_shipped(
      "hadoop-v1.json", {},
      {"--set=committer.class=org.apache.hadoop.mapreduce.lib.output.NullOutputFormat"});
  EXPECT_EQ(run.status, 3) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("has no public getWorkPath()"));
}

TEST_F(HadoopClassSweeps, WhatIsMissingIsNamed) {
  const auto refusal = [&](const std::string& assignment) {
    const Finished run =
        program.run({"run", shipped("programs/hadoop-v1.json"), "--set=" + assignment});
    EXPECT_EQ(run.status, 2) << assignment << run.out;
    return run.err;
  };
  EXPECT_THAT(refusal("committer.class=no.Such"),
              HasSubstr("the class no.Such is not on the class path"));
  EXPECT_THAT(refusal("committer.class_path=absent.jar"), HasSubstr("there is no jar or class at"));
  EXPECT_THAT(refusal("committer.settings.mapreduce.fileoutputcommitter.algorithm.version=3"),
              HasSubstr("Only 1 or 2"));
  EXPECT_THAT(refusal("store=s3"), HasSubstr(R"(add "store": "hdfs")"));
  {
    const ScopedVariable no_spark("SPARK_HOME", program.folder.path("absent"));
    EXPECT_THAT(refusal("faults=none"), HasSubstr("Hadoop is not on the class path"));
  }
  const ScopedVariable no_java("JAVA_HOME", program.folder.path("absent"));
  EXPECT_THAT(refusal("faults=none"), HasSubstr("absent/bin/java"));
}

}  // namespace
}  // namespace revenant::testing
