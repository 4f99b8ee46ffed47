// A pass must have been able to fail.

#include "tests/scenarios/command_test.h"

namespace revenant::testing {
namespace {

using ::testing::Each;

class Verdicts : public CommandTest {
 protected:
  static constexpr const char* kNoRows = R"({"sql": "SELECT * FROM visits WHERE page = 'Home'"})";
  static constexpr const char* kBadCast = R"({"sql": "SELECT page::bigint AS p FROM visits"})";

  static std::map<std::string, std::string> verdicts_in(const nlohmann::json& report) {
    std::map<std::string, std::string> verdicts;
    for (const nlohmann::json& each : report.at("verdicts"))
      verdicts[each["property"]] = each["verdict"];
    return verdicts;
  }

  /// In every format, with `reason` and `advice` on the terminal's last line.
  void expect_inconclusive(const char* command, std::vector<std::string> words,
                           const std::string& reason, const std::string& advice) {
    const Finished text = on_scenario(command, words);
    EXPECT_EQ(text.status, 3) << text.out << text.err;
    EXPECT_THAT(first_line(text.out),
                AllOf(StartsWith("? inconclusive: "), HasSubstr(reason), HasSubstr(advice)));
    EXPECT_THAT(text.out, AllOf(Not(HasSubstr("✓")), HasSubstr("not tested")));
    words.insert(words.end(), {"--json", "--junit=junit.xml", "--html=page.html"});
    const nlohmann::json report = on_scenario(command, words).json();
    EXPECT_THAT(report["inconclusive"].value("reason", ""), HasSubstr(reason));
    EXPECT_THAT(verdicts_in(report), Each(::testing::Pair(::testing::_, "not tested")));
    EXPECT_THAT(in_junit("//testcase[@name='runs']/error/@message"), HasSubstr(reason));
    EXPECT_EQ(in_junit("count(//testcase[not(skipped | error)])"), "0");
    EXPECT_THAT(file("page.html"),
                AllOf(HasSubstr("inconclusive"), HasSubstr("not tested"), Not(HasSubstr("✓"))));
  }
};

TEST_F(Verdicts, WithoutFaultsNoSecondAttemptOrLateWriteIsTested) {
  const auto verdicts = verdicts_in(
      on_scenario("run", {"--set=faults=none", "--set=policy.speculation=false", "--json"}).json());
  EXPECT_EQ(verdicts.at("complete"), "held");
  EXPECT_EQ(verdicts.at("exclusive"), "not tested");
  EXPECT_EQ(verdicts.at("continuity"), "not tested");
}

TEST_F(Verdicts, SomePartitionsOutlastTheHdfsClientsPatience) {
  const Finished swept =
      on_scenario("run", {"--seeds=3000", "--set=store=hdfs", "--set=policy=mapreduce",
                          "--set=faults.kinds=partition", "--set=knobs.store.tries=3", "--json"});
  EXPECT_THAT(swept.json()["failures"].dump(), HasSubstr("could not"));
}

TEST_F(Verdicts, ASweepThatCommitsNoRowIsInconclusiveUnlessThatIsMeant) {
  scenario(kNoRows);
  expect_inconclusive("run", {}, "no job committed a row", R"("empty": true)");
  const Finished meant = on_scenario("run", {"--set=expect.empty=true", "--json"});
  EXPECT_EQ(meant.status, 0);
  EXPECT_EQ(verdicts_in(meant.json())["rows"], "held");
  EXPECT_EQ(verdicts_in(meant.json())["complete"], "not tested");
  scenario(R"({"tables": {"visits": {"rows": []}}})");
  expect_inconclusive("explore", {}, "no job committed a row", "tables");
  scenario(R"({"expect": {"empty": true}})");
  EXPECT_THAT(on_scenario("run").err, HasSubstr("rows are written by statement 1"));
}

TEST_F(Verdicts, AQueryThatMustFailIsNamedWithItsError) {
  scenario(kBadCast);
  expect_inconclusive("run", {}, "invalid input syntax for type bigint", "expect.error");
  EXPECT_EQ(on_scenario("run", {"--set=expect.error=invalid input"}).status, 0);
}

TEST_F(Verdicts, OneStatementThatSucceedsHidesNoOther) {
  scenario(
      R"({"sql": ["CREATE TABLE a AS SELECT * FROM visits", "CREATE TABLE b AS SELECT * FROM a"],
               "faults": [{"fault": "cancel", "at": {"scope": "job 2 / coordinator 0 / set up", "operation": "s3.put"}}]})");
  expect_inconclusive("run", {}, "statement 2", "cancelled by its user");
}

TEST_F(Verdicts, FaultsThatWereAskedForMustStrike) {
  expect_inconclusive("explore", {"--max-runs=1"}, "before it placed a fault", "--max-runs");
  scenario(R"({"faults": {"mtbf": "365d"}})");
  expect_inconclusive("run", {}, "none struck", "higher rate");
  for (const char* none :
       {"--set=faults=none", "--set=faults.mtbf=never", R"(--set=faults={"kinds":[]})"})
    EXPECT_EQ(on_scenario("run", {none}).status, 0) << none;
}

TEST_F(Verdicts, AChangeOfNodesMustComeInSomeRun) {
  scenario(R"({"faults": "none", "sql": [{"join": 1, "after": "1h"}, "SELECT * FROM visits"]})");
  expect_inconclusive("run", {}, "change 1 of the nodes never came", "after");
}

TEST_F(Verdicts, ABugThatCannotActIsRefusedAndOneThatDidNotIsInconclusive) {
  for (const auto& [bug, need] :
       std::map<std::string, std::string>{{"snapshot-spares-nothing", "the committer snapshot"},
                                          {"keyed-by-path", "a relation"},
                                          {"fenced-creates-over", "the store posix"},
                                          {"refuses-second-ask", "the policy mapreduce"},
                                          {"lose-deferred-tail", "aggregation"},
                                          {"job-ids-collide", "two statements"}}) {
    const Finished refused = on_scenario("run", {"--set=bugs=" + bug});
    EXPECT_EQ(refused.status, 2) << bug;
    EXPECT_THAT(refused.err, AllOf(HasSubstr("cannot act"), HasSubstr(need)));
  }
  scenario(R"({"bugs": "no-instance-id", "faults": {"kinds": ["delay"]}})");
  expect_inconclusive("run", {"--seeds=20"}, "the bug no-instance-id changed nothing", "--hunt");
  // This one acts in every run, and does harm in few.
  EXPECT_EQ(
      on_scenario("run", {"--seeds=5", "--set=faults=none", "--set=bugs=fenced-deletes-record"})
          .status,
      0);
}

TEST_F(Verdicts, APropertyHeldOnlyIfSomeRunCouldHaveBrokenIt) {
  const Finished calm = on_scenario("run", {"--set=faults=none", "--json", "--junit=junit.xml"});
  EXPECT_EQ(calm.status, 0);
  EXPECT_EQ(verdicts_in(calm.json())["complete"], "held");
  EXPECT_EQ(verdicts_in(calm.json())["no-zombie"], "not tested");
  EXPECT_THAT(in_junit("//testcase[@name='abortable']/skipped/@message"),
              HasSubstr("no job was aborted"));
  EXPECT_EQ(calm.json()["committed"], nlohmann::json::parse(R"({"rows": 400, "files": 200})"));
  EXPECT_THAT(verdicts_in(on_scenario("run", {"--json"}).json()),
              Each(::testing::Pair(::testing::_, "held")));

  const Finished named =
      on_scenario("run", {"--set=faults=none", R"(--set=check=["rows","abortable"])"});
  EXPECT_EQ(named.status, 3);
  EXPECT_THAT(named.out, AllOf(HasSubstr("held       rows\n"), HasSubstr("400 rows in 200 files")));
  EXPECT_THAT(first_line(named.out), HasSubstr("abortable was not tested"));
}

TEST_F(Verdicts, OneSeedOneReplayAndOneShardMayTestLittleAndTheMergeJudgesTheWhole) {
  scenario(kNoRows);
  EXPECT_THAT(on_scenario("run", {"--seed=3"}).out,
              AllOf(HasSubstr("! no job committed a row"), HasSubstr("✓ no violation")));
  EXPECT_EQ(on_scenario("replay", {"--seed=3"}).status, 0);
  for (const std::string part : {"1", "2"}) {
    const Finished shard = on_scenario("run", {"--shard=" + part + "/2", "--json"});
    EXPECT_EQ(shard.status, 0);
    folder.write(part + ".json", shard.out);
  }
  const Finished whole = run({"merge", "1.json", "2.json"});
  EXPECT_EQ(whole.status, 3);
  EXPECT_EQ(whole.out, on_scenario("run").out);
}

TEST_F(Verdicts, AViolationCountsForMoreThanAnotherScenarioThatIsInconclusive) {
  scenario(kNoRows);
  const Finished both = on_scenario("run", {shipped("small.json")});
  EXPECT_EQ(both.status, 3);
  EXPECT_THAT(both.out,
              StartsWith("== 2 scenarios\n? s.json: inconclusive: no job committed a row"));
  EXPECT_EQ(on_scenario("run", {shipped("small.json"), "--set=bugs=writes-in-place", "--no-shrink"})
                .status,
            1);
}

TEST_F(Verdicts, ABudgetThatCutsASearchShortShowsInEveryFormat) {
  for (auto words : {std::vector<std::string>{"run", "s.json", "--seeds=100000000", "--time=300ms"},
                     std::vector<std::string>{"explore", "s.json", "--max-runs=300"}}) {
    EXPECT_THAT(run(words).out, HasSubstr("cut short by its budget"));
    words.insert(words.end(), {"--json", "--junit=junit.xml", "--html=page.html"});
    EXPECT_EQ(run(words).json()["complete"], false);
    EXPECT_THAT(in_junit("//testcase[@name='budget']/skipped/@message"), HasSubstr("cut short"));
    EXPECT_THAT(file("page.html"), HasSubstr("cut short by its budget"));
  }
  EXPECT_EQ(on_scenario("run", {"--json", "--time=1h", "--seeds=20"}).json()["complete"], true);
}

TEST_F(Verdicts, TheSummarySaysWhenNoTaskCanBeRetried) {
  const char* const caveat = "lets no task be retried";
  EXPECT_THAT(on_scenario("run").out, Not(HasSubstr(caveat)));
  scenario(R"({"tables": {"visits": {"bucketed_by": null, "buckets": null}}})");
  EXPECT_THAT(on_scenario("run").out, HasSubstr(caveat));
  EXPECT_THAT(on_scenario("run", {"--set=policy=spark"}).out, Not(HasSubstr(caveat)));
}

TEST_F(Verdicts, AStudyOfJobsThatAllFailNamesTheErrorAndGivesNoRateOfCorruption) {
  scenario(kBadCast);
  const Finished study =
      on_scenario("study", {"--vary=cluster.workers=1,2", "--seeds=20", "--csv=s.csv"});
  EXPECT_EQ(study.status, 3);
  EXPECT_THAT(study.out, HasSubstr("not tested"));
  EXPECT_THAT(last_line(study.out), HasSubstr("invalid input syntax"));
  EXPECT_THAT(file("s.csv"), HasSubstr(" rows "));
  const nlohmann::json point = on_scenario("study", {"--seeds=20", "--json"}).json()["points"][0];
  EXPECT_TRUE(point["metrics"]["silent_corruption_rate"].is_null());
  EXPECT_EQ(verdicts_in(point)["rows"], "not tested");
}

}  // namespace
}  // namespace revenant::testing
