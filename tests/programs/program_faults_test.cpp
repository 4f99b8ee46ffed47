#include "tests/programs/program_rig.h"

namespace revenant::testing {
namespace {

class ProgramFaults : public ProgramRig {
 protected:
  static constexpr const char* kCommit = "writer-1 / write / PUT warehouse/table/{1}";

  Finished replay_with(const char* manner, const nlohmann::json& fault,
                       std::vector<std::string> words = {}) {
    write_scenario({"table.py", manner}, {{"faults", {fault}}});
    return replay(std::move(words));
  }
};

TEST_F(ProgramFaults, ALostReplyClosesTheConnectionAfterTheEffect) {
  const auto lost = fault_at("lost-reply", kCommit, "s3.put", "reply");
  EXPECT_EQ(replay_with("steady", lost).status, 0);
  EXPECT_THAT(notes(), Contains("writer PUT RemoteDisconnected"));
  const Finished run = replay_with("renames", lost);
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, HasSubstr("write-1 took effect twice, and doubled its rows"));
}

TEST_F(ProgramFaults, ALateRequestLandsAfterItsRetry) {
  const Finished run =
      replay_with("renames", fault_at("late-landing", kCommit, "s3.put", "request"));
  EXPECT_EQ(run.status, 1) << run.out;
  const std::size_t answered = run.out.find("writes table/");
  const std::size_t landed = run.out.find(" lands");
  EXPECT_LT(answered, landed) << run.out;
  EXPECT_NE(run.out.find("writes table/", landed), std::string::npos) << run.out;
}

TEST_F(ProgramFaults, StoreErrorsArriveAsS3SendsThem) {
  EXPECT_EQ(replay_with("renames", fault_at("error-before", kCommit, "s3.put", "request")).status,
            0);
  EXPECT_THAT(notes(), Contains("writer PUT 500"));
  EXPECT_EQ(replay_with("renames", fault_at("throttle", kCommit, "s3.put", "request")).status, 0);
  EXPECT_THAT(notes(), Contains("writer PUT 503"));
  EXPECT_EQ(replay_with("reads", fault_at("short-read", "writer-1 / write / GET created", "s3.get",
                                          "effect"))
                .status,
            0);
  EXPECT_THAT(notes(), Contains("writer GET IncompleteRead"));
}

TEST_F(ProgramFaults, AProgramThatLooksOnlyAtTheStatusIsCaught) {
  EXPECT_EQ(replay_with("copies", fault_at("error-before", kCommit, "s3.copy", "request")).status,
            0);
  const Finished run =
      replay_with("copies", fault_at("error-in-body", kCommit, "s3.copy", "request"));
  EXPECT_EQ(run.status, 1) << run.out;
  EXPECT_THAT(run.out, HasSubstr("write-1 was reported as committed, and had not taken effect"));
}

TEST_F(ProgramFaults, ACrashKillsTheProcessAndItsRequestStillLands) {
  const Finished run = replay_with("steady", fault_at("crash", kCommit, "s3.put", "effect"));
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_THAT(run.out, HasSubstr("readers now get write-1 [1, 2]"));
  EXPECT_THAT(notes(), ElementsAre(StartsWith("pid"), StartsWith("pid")));
}

TEST_F(ProgramFaults, APauseHoldsTheRequestInVirtualTime) {
  auto pause = fault_at("pause", kCommit, "s3.put", "request");
  pause["for"] = "2h";
  const Finished run = replay_with("steady", pause, {"--json"});
  ASSERT_EQ(run.status, 0) << run.out;
  EXPECT_GT(run.json()["simulated_seconds"], 7200);
  EXPECT_THAT(notes(), AllOf(Contains("written"), Not(Contains(HasSubstr("PUT")))));
}

TEST_F(ProgramFaults, RandomNamesThreadsAndBackOffsLeaveTheDigestAlone) {
  write_scenario(
      {"table.py", "threads"},
      {{"committer", {{"writers", 2}}},
       {"faults",
        {fault_at("error-before", "writer-1 / write / PUT side/1/2/0", "s3.put", "request")}}});
  const Finished first = replay({"--json"});
  ASSERT_EQ(first.status, 0) << first.out;
  EXPECT_EQ(replay({"--json"}).json()["digest"], first.json()["digest"]);
}

TEST_F(ProgramFaults, SoDoRequestsThatDifferOnlyInARandomName) {
  write_scenario({"table.py", "twins"});
  const Finished run = replay();
  EXPECT_EQ(run.status, 0) << run.out;
}

TEST_F(ProgramFaults, WaitingForALockInVainBreaksLive) {
  write_scenario(
      {"table.py", "locks"},
      {{"faults",
        {{"plan", {fault_at("lost-reply", "writer-1 / write / PUT lock", "s3.put", "reply")}},
         {"calm", "5s"}}}});
  const Finished run = replay();
  EXPECT_EQ(run.status, 1) << run.out;
  EXPECT_THAT(run.out, HasSubstr("✗ live"));
}

TEST_F(ProgramFaults, AProgramThatBypassesTheBucketDoesNotPass) {
  write_scenario({"table.py", "pretends"});
  const Finished run = replay();
  EXPECT_EQ(run.status, 3) << run.out;
  EXPECT_THAT(run.out, HasSubstr("without writing to the bucket"));
}

// The janitor deletes the files of five attempts, in the order of their random names.
TEST_F(ProgramFaults, SoDoesTheOrderOfAListing) {
  write_scenario({"table.py", "litters"}, nlohmann::json::parse(R"({
    "tables": {"t": {"generate": {"rows": 40, "columns": {"i": {"distribution": "sequential"}}}, "bucketed_by": ["i"], "buckets": 5}},
    "sql": "CREATE TABLE u AS SELECT * FROM t", "committer": {"writers": null, "reader": "program"}})"));
  const Finished run = replay({"--path=litter/"});
  EXPECT_EQ(run.status, 0) << run.out << run.err;
  EXPECT_THAT(run.out, HasSubstr("removes litter/"));
}

using ProgramFaultSweeps = ProgramFaults;

TEST_F(ProgramFaultSweeps, ACaseShrinksAndReplaysFromAnotherFolderOnlyWithConsent) {
  write_scenario({"table.py", "renames"},
                 {{"committer", {{"writers", 2}}}, {"faults", {{"kinds", {"lost-reply"}}}}});
  const Finished found = program.run({"explore", "scenario.json", "--out=a/b", "--json"});
  ASSERT_EQ(found.status, 1) << found.out << found.err;
  EXPECT_THAT(found.json()["violations"][0]["replay"].get<std::string>(),
              HasSubstr(" --allow-command"));
  const std::string path = program.folder.path("a/b/commits-once-1.json");
  EXPECT_EQ(nlohmann::json::parse(content_of(path))["scenario"]["committer"]["writers"], 1);

  program.folder.write("notes", "");
  const Program elsewhere;
  const Finished refused = elsewhere.run({"replay", path});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, AllOf(HasSubstr("table.py renames"), HasSubstr("--allow-command")));
  EXPECT_EQ(elsewhere.run({"replay", program.folder.path("a")}).status, 2);
  EXPECT_EQ(elsewhere.run({"run", path}).status, 2);
  EXPECT_EQ(elsewhere.run({"explore", path}).status, 2);
  EXPECT_EQ(program.run({"replay", "scenario.json", "--seed=1"}).status, 2);
  EXPECT_THAT(notes(), IsEmpty());

  const Finished replayed = elsewhere.run({"replay", path, "--allow-command"});
  EXPECT_EQ(replayed.status, 1);
  EXPECT_THAT(replayed.out, HasSubstr("the digest is the one in the case"));
  EXPECT_THAT(notes(), Contains("written"));
}

TEST_F(ProgramFaults, WritersThatNeverCommitDoNotPass) {
  write_scenario({"table.py", "denies"}, {{"check", nullptr}});
  EXPECT_THAT(replay().out,
              AllOf(HasSubstr("write-1 was reported as failed, and the table has 2 of its 2 rows"),
                    HasSubstr("✗ live: no write was committed")));
}

TEST_F(ProgramFaults, AJobInAFormatOfItsOwnIsJudgedThroughItsReader) {
  nlohmann::json job = nlohmann::json::parse(R"({
    "tables": {"t": {"columns": {"a": "bigint", "b": "double", "c": "text", "d": "boolean", "e": "date", "f": "timestamp"},
      "rows": [[9007199254740993, 0.1, " é ", true, "2024-02-29", "2024-02-29 01:02:03.5"], [null, "NaN", "", false, null, null]]}},
    "sql": "CREATE TABLE u AS SELECT * FROM t", "cluster": {"workers": 1}, "check": null,
    "committer": {"writers": null, "reader": "program"}})");
  write_scenario({"table.py", "renames"}, job);
  const Finished calm = replay({"--json"});
  ASSERT_EQ(calm.status, 0) << calm.out << calm.err;
  EXPECT_EQ(calm.json()["checked"], nlohmann::json({"no-zombie", "commits-once", "atomic",
                                                    "durable", "settles", "live", "schedule"}));
  job["faults"] = nlohmann::json::array(
      {fault_at("lost-reply", "job 1 / coordinator 0 / commit / commit_job / PUT warehouse/u/{1}",
                "s3.put", "reply")});
  write_scenario({"table.py", "renames"}, job);
  EXPECT_THAT(replay().out,
              AllOf(HasSubstr("✗ commits-once: job1 took effect twice"), HasSubstr("FAULT")));
}

}  // namespace
}  // namespace revenant::testing
