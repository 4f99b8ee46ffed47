#include <sstream>

#include "scenarios/cli/command_line.h"
#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"
#include "tests/support/simulation.h"

namespace revenant::testing {
namespace {

class BadInput : public ::testing::Test {
 protected:
  /// The one message with which the command line is refused.
  static std::string refusal(std::vector<std::string> words) {
    words.insert(words.begin(), "revenant");
    std::ostringstream out;
    std::ostringstream err;
    EXPECT_EQ(scenarios::run_command_line(words, built_in_registry, out, err), 2)
        << out.str() << err.str();
    EXPECT_EQ(out.str(), "");
    std::string message = err.str();
    EXPECT_EQ(std::count(message.begin(), message.end(), '\n'), 1) << message;
    return message;
  }

  std::string refusal_of_file(const std::string& text) {
    return refusal({"run", folder.write("s.json", text)});
  }
  static std::string refusal_of_set(const std::string& assignment) {
    return refusal({"run", shipped("orders.json"), "--set", assignment});
  }

  ScratchFolder folder;
};

TEST_F(BadInput, InAFileIsNamedWithItsLine) {
  EXPECT_THAT(refusal_of_file("{\n \"tables\": {\n oops"),
              HasSubstr("s.json: malformed JSON: parse error at line 3, column 2"));
  EXPECT_THAT(refusal_of_file("{\n// a comment\n\"sql\": \"\",\n\"tabels\": {}}"),
              HasSubstr(R"(s.json:4: tabels: unknown key "tabels"; did you mean "tables"?)"));
  EXPECT_THAT(refusal_of_file("{\"sql\": \"a\",\n\"sql\": \"b\"}"),
              HasSubstr("s.json:2: sql: this key is given twice"));
  EXPECT_THAT(refusal_of_file(R"({"tables": {}})"),
              HasSubstr(R"(s.json: the key "sql" is missing)"));
  EXPECT_THAT(refusal_of_file("[]"), HasSubstr("expected an object"));
  EXPECT_THAT(refusal_of_file(""), HasSubstr("malformed JSON"));
  EXPECT_THAT(refusal_of_file(std::string(100'000, '[')), HasSubstr("nested more than 64 deep"));
  EXPECT_THAT(refusal_of_file(R"({"format": 2, "novelty": 1})"),
              HasSubstr("needs a newer Revenant"));
}

TEST_F(BadInput, ThatCannotExistIsRefusedWithTheReason) {
  const std::string orders = shipped("orders.json");
  EXPECT_THAT(refusal({"run", orders, "--set", "committer=magic", "--set", "store=hdfs"}),
              HasSubstr(R"("magic" cannot write to hdfs: it needs multipart uploads)"));
  EXPECT_THAT(refusal_of_set(R"(faults={"kinds": "stale-list"})"),
              HasSubstr(R"(only the store "s3-eventual" lags)"));
  EXPECT_THAT(
      refusal_of_set(R"(faults=[{"fault": "disk-full", "at": {"scope": "", "operation": ""}}])"),
      HasSubstr("uses no local disk"));
  EXPECT_THAT(refusal_of_set("policy.fail_fast=true"), HasSubstr("only under the policy"));
  EXPECT_THAT(refusal_of_set("policy=sparc"), HasSubstr(R"(did you mean "spark"?)"));
  EXPECT_THAT(refusal({"matrix", "--committer", "v3"}),
              HasSubstr(R"(--committer: unknown name "v3")"));
  EXPECT_THAT(refusal({"matrix", "--committer", "magic", "--store", "posix"}),
              HasSubstr("cannot write to posix"));
  EXPECT_THAT(refusal({"matrix", "--set", "store=hdfs"}),
              HasSubstr("the matrix chooses this itself"));
  EXPECT_THAT(refusal({"matrix", "--set", "committer.conflict=fail"}), HasSubstr("has no options"));
}

TEST_F(BadInput, InATableIsNamedWithBothFiles) {
  const std::string scenario =
      "{\"sql\": \"SELECT a FROM t\",\n\"tables\": {\"t\": {\"csv\": \"data.csv\"}}}";
  folder.write("date.csv", "");
  EXPECT_THAT(refusal_of_file(scenario),
              AllOf(HasSubstr("s.json:2: tables.t.csv: cannot read"),
                    HasSubstr(R"(data.csv: No such file or directory; did you mean "date.csv"?)")));
  folder.write("data.csv", "a,b\n1,2\n3,4,5\n");
  EXPECT_THAT(refusal_of_file(scenario),
              HasSubstr("data.csv: line 3, column 3: this row has 3 fields"));
  folder.write("data.csv", "a,b\n1,2\nunknown,4\n");
  EXPECT_THAT(
      refusal({"run", folder.path("s.json"), "--set", "sql=SELECT sum(a) FROM t"}),
      HasSubstr(R"(there is no function sum(text); t.a is text because line 3 has "unknown")"));
}

TEST_F(BadInput, InAnAssignmentIsBlamedOnIt) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"comitter=fenced", R"(did you mean "committer"?)"},
      {"committer=fence", R"(did you mean "fenced"?)"},
      {"committer.write_mode=direct-to-target", R"(the committer "fenced" has no options)"},
      {"settings.store.tries=3", R"(belongs under "knobs")"},
      {"store=gcs", "expected one of: s3, hdfs"},
      {"cluster.workers=0", "from 1 to 2000, found 0"},
      {"cluster.workers=2.5", "a whole number"},
      {"cluster.workers=18446744073709551615", "a whole number"},
      {"cluster.workers.count=2", "is not an object"},
      {"settings.concurrent_lifespan_per_task=1",
       R"(did you mean "concurrent_lifespans_per_task"?)"},
      {"settings.hive.max_buckets_for_grouped_execution=4", "does not implement this setting"},
      {"settings.max_failed_task_percentage=30", "a number from 0 to 1"},
      {"settings.sink.max-buffer-size=lots", "a size in B, kB"},
      {"settings.task.status-refresh-max-wait=1m", "must be at least 62s"},
      {"knobs.store.list_page=0", "from 1 to"},
      {"faults=swam", R"(did you mean "swarm"?)"},
      {R"(faults=[{"fault": "pase"}])", R"(did you mean "pause"?)"},
      {R"(faults=[{"fault": "crash", "at": {"scope": "", "operation": "x"}, "for": "1s"}])",
       R"(unknown key "for")"},
      {R"(faults=[{"fault": "error-after", "at": {"scope": "", "operation": "x", "moment": "request"}}])",
       "cannot strike at"},
      {"check=[]", "no run could fail"},
      {"check=no-zombies", R"(did you mean "no-zombie"?)"},
      {"expect.violates=atomic", R"(add it to "check")"},
      {"tables.orders.bucketed_by=custmer", R"(did you mean "customer"?)"},
      {"tables.orders.buckets=1000000", "from 1 to 16384"},
      {"tables.more={}", "exactly one of"},
      {"tables.orders.generate.columns.placed.min=31/01/2024", R"(a date such as "2024-01-31")"},
      {"tables.orders.generate.rows=1e12", "from 0 to 20000000"},
      {"tables.orders.generate.columns.id.distribution=zipf",
       "expected one of: uniform, skewed, sequential"},
      {"sql=SELECT custmer FROM orders",
       R"(character 8: unknown column "custmer"; did you mean "customer"?)"},
      {"nonsense", "expected KEY=VALUE"},
  };
  for (const auto& [assignment, cause] : cases) {
    EXPECT_THAT(refusal_of_set(assignment),
                AllOf(StartsWith("revenant: --set " + assignment.substr(0, 60)), HasSubstr(cause)));
  }
}

TEST_F(BadInput, OnTheCommandLineNamesTheOption) {
  const std::string scenario = shipped("orders.json");
  EXPECT_THAT(refusal({"rnu", scenario}), HasSubstr("unknown command \"rnu\""));
  EXPECT_THAT(refusal({"run", scenario, "--seedz", "3"}), HasSubstr("did you mean \"--seed"));
  EXPECT_THAT(refusal({"explore", scenario, "extra.json"}),
              HasSubstr("unexpected argument \"extra.json\""));
  for (const char* seeds : {"0", "9..3", "many", "1.5", "1..", ""})
    EXPECT_THAT(refusal({"run", scenario, "--seeds", seeds}), HasSubstr("--seeds"));
  EXPECT_THAT(refusal({"run", scenario, "--time", "10"}), HasSubstr("with its unit"));
  EXPECT_THAT(refusal({"run", scenario, "--jobs", "0"}), HasSubstr("--jobs"));
  EXPECT_THAT(refusal({"run", scenario, "--out", folder.write("file", "") + "/cases"}),
              HasSubstr("Not a directory"));
  EXPECT_THAT(refusal({"explore", folder.path("")}), HasSubstr("it is a folder"));
  EXPECT_THAT(refusal({"replay", scenario}), HasSubstr("--seed"));
}

TEST_F(BadInput, InACaseIsRefused) {
  const std::string stored = content_of(source_path("tests/scenarios/stored/case-format-1.json"));
  const auto edited = [&](const std::string& from, const std::string& to) {
    std::string text = stored;
    return refusal(
        {"replay", folder.write("case.json", text.replace(text.find(from), from.size(), to))});
  };
  EXPECT_THAT(refusal({"replay", folder.write("case.json", stored.substr(0, 400))}),
              HasSubstr("malformed JSON"));
  EXPECT_THAT(edited("\"format\": 1", "\"format\": 2"), HasSubstr("needs a newer Revenant"));
  EXPECT_THAT(edited("\"calm\"", "\"clam\""), HasSubstr("did you mean \"calm\""));
  EXPECT_THAT(refusal({"run", folder.write("case.json", stored)}),
              HasSubstr("is a case, not a scenario"));
  EXPECT_THAT(refusal({"replay", folder.path("case.json"), "--set", "faults=none"}),
              HasSubstr("a case has its own faults"));
}

TEST(JsonOutput, IsOneObjectEvenForBadInput) {
  const Finished finished = Program().run({"run", "absent.json", "--json"});
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.json()["error"].get<std::string>(), HasSubstr("absent.json"));
}

}  // namespace
}  // namespace revenant::testing
