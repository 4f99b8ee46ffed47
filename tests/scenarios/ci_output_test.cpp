#include <pugixml.hpp>

#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

class CiOutput : public ::testing::Test, protected Program {
 protected:
  /// zombie.json without its expectation, into a table whose name is markup and a workflow command.
  CiOutput() {
    nlohmann::json scenario =
        nlohmann::json::parse(content_of(shipped("zombie.json")), nullptr, true, true);
    scenario.erase("expect");
    scenario["sql"] =
        "CREATE TABLE \"]]><x>```\n::error::50%\x1b\" AS SELECT user_id, count(*) AS visits FROM "
        "events GROUP BY user_id";
    scenario["check"] = {"no-zombie", "exclusive", "durable"};
    scenario["committer"] = {{"name", "lifespan-rename"}};
    folder.write("a,b.json", scenario.dump());
  }

  [[nodiscard]] std::string in_junit(const char* query) const {
    pugi::xml_document document;
    EXPECT_TRUE(document.load_file(folder.path("junit.xml").c_str()));
    return pugi::xpath_query(query).evaluate_string(document);
  }
};

TEST_F(CiOutput, JUnitHasACaseForEachPropertyOfEachScenario) {
  const Finished finished =
      run({"run", "a,b.json", shipped("zombie.json"), "--seeds=2", "--junit=junit.xml", "--json"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(in_junit("count(//testsuite[1]/testcase)"), "4");
  EXPECT_EQ(in_junit("//testsuite[1]/@failures"), "1");
  EXPECT_EQ(in_junit("//testsuite[2]/@failures"), "0");
  EXPECT_THAT(in_junit("//testcase[@name='no-zombie']/failure"),
              AllOf(HasSubstr("FAULT"), HasSubstr("replay revenant-out/a")));
  EXPECT_EQ(in_junit("count(//x)"), "0");
  EXPECT_EQ(finished.json()["runs"], 4);
  EXPECT_EQ(finished.json()["violations"][0]["scenario"], "a,b.json");
  EXPECT_EQ(finished.json()["scenarios"][1]["violations"][0]["expected"], true);

  EXPECT_EQ(run({"replay", "revenant-out", "--junit=junit.xml"}).status, 1);
  EXPECT_EQ(in_junit("count(//failure)"), "2");
}

TEST_F(CiOutput, WhateverFailsTheCommandFailsACase) {
  for (const char* change :
       {"expect.violates=no-zombie", "expect.error=never",
        R"(faults=[{"fault":"crash","at":{"scope":"nowhere","operation":"s3.put"}}])"}) {
    EXPECT_NE(run({"run", shipped("small.json"), "--seeds=2", "--no-shrink", "--junit=junit.xml",
                   "--set", change})
                  .status,
              0);
    EXPECT_NE(in_junit("count(//failure | //error)"), "0") << change;
  }
  const Finished idle =
      run({"explore", shipped("small.json"), "--junit=junit.xml", R"(--set=faults={"kinds":[]})"});
  EXPECT_EQ(idle.status, 3);
  EXPECT_THAT(idle.out, HasSubstr("nothing could fail"));
  EXPECT_EQ(in_junit("count(//error)"), "1");
}

TEST_F(CiOutput, GitHubGetsAnnotationsAndASummaryAndNoCommandOfTheUsers) {
  const ScopedVariable on_github("GITHUB_ACTIONS", "true");
  const ScopedVariable summary("GITHUB_STEP_SUMMARY", folder.write("summary.md", "before\n"));
  const std::string out =
      run({"run", "a,b.json", "--seeds=1", "--no-shrink", "--out=##[error]"}).out;
  ASSERT_THAT(out, StartsWith("::stop-commands::"));
  const std::string resumption = "\n::" + out.substr(17, 16) + "::\n";
  const std::string commands = out.substr(out.find(resumption) + resumption.size());
  EXPECT_THAT(commands, AllOf(StartsWith("::error file=a%2Cb.json,title=a%2Cb.json%3A no-zombie::"),
                              HasSubstr("%0A"), HasSubstr("FAULT")));
  EXPECT_EQ(commands.find('\n'), commands.size() - 1);
  EXPECT_THAT(content_of(folder.path("summary.md")),
              AllOf(StartsWith("before\n### Revenant"), HasSubstr("| ✗ | a,b.json | 1 run"),
                    HasSubstr("FAULT")));

  EXPECT_THAT(run({"run", shipped("small.json"), "--seeds=3", "--set=faults.mtbf=365d"}).out,
              HasSubstr("runs::? inconclusive: faults were asked for, and none struck"));

  const Finished as_json = run({"run", "a,b.json", "--seeds=1", "--no-shrink", "--json"});
  EXPECT_EQ(as_json.json()["runs"], 1);
  EXPECT_THAT(as_json.err, StartsWith("::error "));
}

TEST_F(CiOutput, AFolderIsCheckedWholeBeforeAnyOfItRuns) {
  std::filesystem::create_directories(folder.path("all/below"));
  folder.write("all/a.json", content_of(folder.path("a,b.json")));
  folder.write("all/below/ignored.json", "?");
  const std::string bad = folder.write("all/z.json", R"({"tabels": {}})");
  EXPECT_THAT(run({"run", "all"}).err, HasSubstr("all/z.json:1"));
  EXPECT_FALSE(std::filesystem::exists(folder.path("revenant-out")));
  folder.write(bad, content_of(shipped("small.json")));
  EXPECT_THAT(
      run({"run", "all", "--seeds=1", "--no-shrink"}).out,
      HasSubstr("== 2 scenarios\n✗ all/a.json: 1 property broke\n✓ all/z.json: no violation\n"));
  EXPECT_TRUE(std::filesystem::exists(folder.path("revenant-out/a/no-zombie-1.html")));
}

TEST_F(CiOutput, ACommitDecidesTheSeeds) {
  const auto first_seed = [&](const std::string& hash) {
    return run({"run", "a,b.json", "--seeds=2", "--no-shrink", "--json", "--from-commit", hash})
        .json()["violations"][0]["seed"];
  };
  const ScopedVariable commit("GITHUB_SHA", "00000ff1234567890123456789abcdef01234567");
  EXPECT_EQ(first_seed("auto"), 2'550'000'001);
  EXPECT_EQ(first_seed("00000FF"), 2'550'000'001);
  EXPECT_THAT(run({"fuzz", "--from-commit=HEAD"}).err, HasSubstr("7 or more hex digits"));
}

TEST_F(CiOutput, TheFailingSeedsArePrintedWhateverCannotBeWritten) {
  const Finished no_room = run_script({"sh", "-c",
                                       "(ulimit -f 0; revenant run a,b.json --seed 3 "
                                       "--no-shrink --html x.html 2>&1; echo status $?) | cat"});
  EXPECT_THAT(
      no_room.out,
      AllOf(HasSubstr("cannot write revenant-out/no-zombie-3.json: File too large"),
            HasSubstr("cannot write x.html"), HasSubstr("--seed 3"), HasSubstr("status 1")));
  const Finished full =
      run_script({"sh", "-c", "revenant run a,b.json --seed 3 --no-shrink --json >/dev/full"});
  EXPECT_EQ(full.status, 1);
  EXPECT_THAT(full.err, AllOf(HasSubstr("cannot write to standard output"), HasSubstr("--seed 3")));
  EXPECT_THAT(run({"run", "a,b.json", "--junit=a,b.json"}).err,
              HasSubstr("would replace the input"));
  EXPECT_THAT(run({"run", "a,b.json", "--html=a,b.json/x"}).err, HasSubstr("Not a directory"));
}

TEST_F(CiOutput, AChromeTraceHasEveryEventAndBothEndsOfEachMessage) {
  const Finished replayed =
      run({"replay", shipped("zombie.json"), "--seed=1", "--perfetto=trace.json", "--json"});
  const nlohmann::json trace = nlohmann::json::parse(content_of(folder.path("trace.json")));
  std::map<std::string, std::int64_t> departures;
  std::map<std::string, nlohmann::json> by_name;
  int events = 0;
  for (const auto& event : trace["traceEvents"]) {
    by_name[event["name"]] = event;
    events += event.contains("args") && event["args"].contains("event") ? 1 : 0;
    if (event.contains("flow_out")) departures[event["bind_id"]] = event["ts"];
    if (event.contains("flow_in")) EXPECT_LE(departures.at(event["bind_id"]), event["ts"]);
  }
  EXPECT_EQ(events, replayed.json()["events"]);
  EXPECT_GT(departures.size(), events / 3);
  EXPECT_EQ(by_name.at("zombie")["tid"], by_name.at("attempt 1.0")["tid"]);
  EXPECT_GE(by_name.at("zombie")["ts"], 30'000'000);
  EXPECT_GT(by_name.at("FAULT pause")["dur"], 29'000'000);
  EXPECT_TRUE(by_name.contains("VIOLATION no-zombie"));
}

}  // namespace
}  // namespace revenant::testing
