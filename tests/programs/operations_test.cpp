// Programs that declare their operations, and are judged on every state.

#include "tests/programs/program_rig.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

using nlohmann::json;

class TableOperations : public ProgramRig {
 protected:
  /// Two writers of versions.py. `more` is merged into the committer.
  void write_table(std::vector<std::string> words, const json& more, const json& faults = "none") {
    words.insert(words.begin(), "versions.py");
    json committer{{"writers", 2}};
    committer.update(more);
    write_scenario(words, {{"committer", committer}, {"faults", faults}, {"check", nullptr}});
  }

  /// The replay of `operations` on the keys 1 and 2.
  Finished replay_of(const std::vector<std::string>& words, const char* operations,
                     const json& faults = "none") {
    write_table(words, {{"initial_keys", {1, 2}}, {"operations", json::parse(operations)}}, faults);
    return replay();
  }

  /// The flaw must give `verdict`, and without it the same operations must pass.
  void expect_anomaly(const char* level, const char* flaw, const char* operations,
                      const std::string& verdict, const json& faults = "none") {
    const Finished flawed = replay_of({level, flaw}, operations, faults);
    EXPECT_EQ(flawed.status, 1) << flawed.out << flawed.err;
    EXPECT_THAT(flawed.out, HasSubstr("✗ " + verdict));
    const Finished sound = replay_of({level}, operations, faults);
    EXPECT_EQ(sound.status, 0) << sound.out;
  }

  /// Holds writer 1 back for two seconds, between its reads and its commit.
  static json late_commit(const std::string& operation) {
    json pause = fault_at("pause", "writer-1 / " + operation + " / PUT warehouse/table/head",
                          "s3.put", "request");
    pause["for"] = "2s";
    return json::array({pause});
  }

  static json lost_commit(const std::string& operation) {
    return json::array(
        {fault_at("lost-reply", "writer-1 / " + operation + " / PUT warehouse/table/head", "s3.put",
                  "reply")});
  }
};

TEST_F(TableOperations, ATornWriteBreaksAtomic) {
  expect_anomaly("serializable", "tears", R"([{"do": "upsert", "keys": [1]}])",
                 "atomic: upsert-1 took effect in part");
}

TEST_F(TableOperations, ALostUpdateBreaksIsolation) {
  expect_anomaly(
      "snapshot", "ignores-others",
      R"([{"do": "upsert", "keys": [1]}, {"do": "append", "keys": [7], "by": "writer-2", "at": "1s"}])",
      "isolation: upsert-1 lost append-2 [7]", late_commit("upsert-1"));
}

TEST_F(TableOperations, AnOverwriteThatMissesAnAppendBreaksOnlySerializability) {
  const char* operations =
      R"([{"do": "overwrite", "keys": [3]}, {"do": "append", "keys": [7], "by": "writer-2", "at": "1s"}])";
  expect_anomaly("serializable", "rebases", operations, "isolation: overwrite-1 missed a change",
                 late_commit("overwrite-1"));
  const Finished run = replay_of({"snapshot"}, operations, late_commit("overwrite-1"));
  EXPECT_EQ(run.status, 0);
  EXPECT_THAT(run.out, HasSubstr("readers now get overwrite-1 [3], append-2 [7]"));
}

TEST_F(TableOperations, ADeletedRowThatACompactionBringsBackBreaksDurable) {
  expect_anomaly(
      "snapshot", "revives",
      R"([{"do": "compact"}, {"do": "delete", "keys": [1, 2], "by": "writer-2", "at": "1s"}])",
      "durable: compact-1 changed the rows", late_commit("compact-1"));
}

TEST_F(TableOperations, AVacuumUnderAReaderBreaksDurable) {
  expect_anomaly(
      "serializable", "hurries",
      R"([{"do": "read", "delay": "2s"}, {"do": "upsert", "keys": [1], "at": "2500ms"}, {"do": "vacuum"}])",
      "durable: read-1 met no fault, and failed");
}

TEST_F(TableOperations, AFailureThatTookEffectBreaksNoZombie) {
  expect_anomaly("serializable", "denies",
                 R"([{"do": "append", "keys": [7]}, {"do": "upsert", "keys": [1]}])",
                 "no-zombie: upsert-2 was reported as failed, and took effect");
}

TEST_F(TableOperations, ARepeatedCommitBreaksCommitsOnce) {
  expect_anomaly("serializable", "forgets", R"([{"do": "append", "keys": [7]}])",
                 "commits-once: append-1 took effect twice, and doubled", lost_commit("append-1"));
}

TEST_F(TableOperations, AJumpLetsTheRetentionExpire) {
  const char* without = R"([{"do": "upsert", "keys": [1]}, {"do": "vacuum"}])";
  const char* with =
      R"([{"do": "upsert", "keys": [1]}, {"do": "jump", "for": "2d"}, {"do": "vacuum"}])";
  EXPECT_THAT(replay_of({"serializable"}, without).out, Not(HasSubstr("removes")));
  EXPECT_THAT(replay_of({"serializable"}, with).out,
              AllOf(StartsWith("✓"), HasSubstr("lets 2d pass"), HasSubstr("removes table/data/")));
}

TEST_F(TableOperations, AWriterThatComesBackGoesOnWithItsNextOperation) {
  json restart =
      fault_at("restart", "writer-1 / append-1 / PUT warehouse/table/head", "s3.put", "effect");
  restart["for"] = "5s";
  const Finished run = replay_of(
      {"serializable"}, R"([{"do": "append", "keys": [7]}, {"do": "delete", "keys": [1]}])",
      json::array({restart}));
  EXPECT_THAT(run.out, AllOf(StartsWith("✓"), Not(HasSubstr("reports append-1")),
                             HasSubstr("readers now get initial [2], append-1 [7]")));
}

TEST_F(TableOperations, AKnownFindingIsSetAsideAndHidesNoOther) {
  const json operations =
      json::parse(R"([{"do": "append", "keys": [7]}, {"do": "upsert", "keys": [1]}])");
  const auto replay_knowing = [&](const char* known) {
    write_table({"serializable", "forgets"},
                {{"operations", operations}, {"known_findings", {json::parse(known)}}},
                lost_commit("append-1"));
    return replay({"--json"});
  };
  const Finished aside = replay_knowing(
      R"({"property": "commits-once", "operation": "append", "faults": "lost-reply"})");
  EXPECT_EQ(aside.status, 0) << aside.out;
  EXPECT_EQ(aside.json()["known_findings"], json({{"commits-once in append", 1}}));
  EXPECT_EQ(replay_knowing(R"({"property": "commits-once", "operation": "upsert"})").status, 1);
  EXPECT_EQ(replay_knowing(R"({"property": "commits-once", "faults": ["pause"]})").status, 1);
  EXPECT_EQ(replay_knowing(R"({"property": "commits-once", "message": "undid"})").status, 1);
  EXPECT_THAT(replay_knowing(R"({"property": "commits-once"})").out,
              HasSubstr("the whole property"));
}

TEST_F(TableOperations, AnOperationThatNeverSucceedsIsInconclusive) {
  write_table(
      {"serializable", "cannot-vacuum"},
      {{"operations", json::parse(R"([{"do": "append", "keys": [7]}, {"do": "vacuum"}])")}});
  const Finished run = program.run({"run", "scenario.json", "--seeds=2"});
  EXPECT_EQ(run.status, 3);
  EXPECT_THAT(run.out, HasSubstr("inconclusive: no vacuum succeeded"));
}

TEST_F(TableOperations, BadOperationsAndDeclarationsAreNamed) {
  for (const auto& [operations, cause] : std::vector<std::pair<const char*, const char*>>{
           {R"([{"do": "upsret", "keys": [1]}])", "upsert"},
           {R"([{"do": "append"}])", R"("keys" is missing)"},
           {R"([{"do": "append", "keys": [1, 1]}])", "listed twice"},
           {R"([{"do": "append", "keys": [2]}])", "nothing else writes"},
           {R"([{"do": "append", "keys": [1], "by": "writer-3"}])", "writer-3"},
           {R"([{"do": "compact", "id": "initial"}])", "is taken"},
           {R"([{"do": "read"}])", "no run could fail"}}) {
    const Finished run = replay_of({"snapshot"}, operations);
    EXPECT_EQ(run.status, 2) << operations;
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
  EXPECT_THAT(replay_of({"snapshot"}, R"([{"do": "reindex"}])").out,
              HasSubstr("declares only append,"));
  EXPECT_THAT(replay_of({"strict"}, R"([{"do": "compact"}])").out, HasSubstr("serializable"));
}

using TableOperationSweeps = TableOperations;

TEST_F(TableOperationSweeps, ACorrectTablePassesAllOperationsUnderAllFaultsAtBothLevels) {
  for (const char* level : {"serializable", "snapshot"}) {
    write_table({level}, {{"writers", 3}}, "swarm");
    const Finished run =
        program.run({"run", "scenario.json", "--seeds=" + std::to_string(sized(30, 2000))});
    EXPECT_EQ(run.status, 0) << run.out;
    EXPECT_THAT(run.out,
                HasSubstr("held       no-zombie, commits-once, atomic, isolation, durable"));
  }
}

TEST_F(TableOperationSweeps, ACaseHoldsItsOperationsAndFewOfThem) {
  write_table({"serializable", "tears"}, json::object(), "swarm");
  const Finished found =
      program.run({"run", "scenario.json", "--seeds=10", "--set=check=atomic", "--json"});
  ASSERT_EQ(found.status, 1) << found.out << found.err;
  const std::string path = found.json()["violations"][0]["case"];
  const json stored = json::parse(content_of(program.folder.path(path)));
  EXPECT_GT(stored["shrunk"]["from_operations"], 2);
  const json& operations = stored["scenario"]["committer"]["operations"];
  ASSERT_LE(operations.size(), 2) << operations;
  EXPECT_EQ(operations.back()["keys"].size(), 1);
  EXPECT_THAT(program.run({"replay", path, "--allow-command"}).out,
              AllOf(StartsWith("✗ atomic"), HasSubstr(" operations and "),
                    HasSubstr("the digest is the one")));
}

}  // namespace
}  // namespace revenant::testing
