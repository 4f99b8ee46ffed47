#include <filesystem>

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "tests/scenarios/program.h"
#include "tests/support/cache_runs.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

class RelationCommands : public ::testing::Test {
 protected:
  std::string attaching(const std::string& manifest, const std::string& table = "orders") {
    return program.folder.write(
        "attach.json",
        fmt::format(R"({{"tables": {{"{}": {{"manifest": "{}"}}}}, "cluster": {{"workers": 5}},
        "sql": "SELECT customer, sum(cents) AS cents FROM orders GROUP BY customer"}})",
                    table, manifest));
  }

  void dump_sharing() {
    ASSERT_EQ(program
                  .run({"run", shipped("sharing.json"), "--set", "faults=none", "--seed", "1",
                        "--dump", "first"})
                  .status,
              0);
  }

  Program program;
};

TEST_F(RelationCommands, AnotherScenarioAttachesFromTheDumpedManifestAlone) {
  dump_sharing();
  const Finished second = program.run(
      {"run", attaching("first/orders/manifest.json"), "--seeds", "20", "--dump", "second"});
  EXPECT_EQ(second.status, 0) << second.out << second.err;
  EXPECT_EQ(content_of(program.folder.path("second/result.csv")),
            content_of(program.folder.path("first/ours.csv")));
}

TEST_F(RelationCommands, ARelationOfFormatOneAttaches) {
  const std::string stored =
      attaching(source_path("tests/scenarios/stored/relation-format-1/manifest.json"));
  EXPECT_EQ(
      program.run({"run", stored, "--set", "faults=none", "--seed", "1", "--dump", "."}).status, 0);
  EXPECT_EQ(content_of(program.folder.path("result.csv")), "customer,cents\nann,30\nbo,5\nÆrø,\n");
}

TEST_F(RelationCommands, ACaseOfAnAttachedRelationNeedsNoneOfItsFiles) {
  dump_sharing();
  const Finished found =
      program.run({"run", attaching("first/orders/manifest.json"), "--set", "committer=direct",
                   "--set", "check=no-zombie", "--shrink-runs", "200", "--json"});
  ASSERT_EQ(found.status, 1) << found.err;
  std::filesystem::remove_all(program.folder.path("first"));
  const Finished replayed = program.run({"replay", found.json()["violations"][0]["case"]});
  EXPECT_EQ(replayed.status, 1) << replayed.err;
  EXPECT_THAT(replayed.out, HasSubstr("the digest is the one in the case"));
}

TEST_F(RelationCommands, ADamagedDumpIsRefusedWithTheObjectAndTheCause) {
  dump_sharing();
  const std::string scenario = attaching("first/orders/manifest.json");
  const std::string partition =
      std::filesystem::directory_iterator(program.folder.path("first/orders/v1"))
          ->path()
          .lexically_relative(program.folder.path(""));
  for (const std::string& object : {partition, std::string("first/orders/manifest.json")}) {
    const auto refusal = [&] {
      const Finished finished = program.run({"run", scenario});
      EXPECT_EQ(finished.status, 2);
      return finished.err;
    };
    std::string content = content_of(program.folder.path(object));
    content[content.size() / 2] ^= 1;
    program.folder.write(object, content);
    EXPECT_THAT(refusal(), HasSubstr(object + " is corrupt"));
    program.folder.write(object, content.substr(0, 19));
    EXPECT_THAT(refusal(), HasSubstr(object + " is truncated"));
    std::filesystem::remove(program.folder.path(object));
    EXPECT_THAT(refusal(), HasSubstr(object + " is missing"));
  }
}

TEST_F(RelationCommands, SizingAgreesWithTheRunThatItsTraceIsOf) {
  const auto run = program
                       .run({"run", shipped("workload.json"), "--seed", "1", "--cache-trace",
                             "trace.csv", "--json"})
                       .json();
  const auto sizing =
      program.run({"sizing", "trace.csv", "--sizes", "6kB,100000", "--json"}).json();
  EXPECT_EQ(sizing["accesses"], run["cache"]["accesses"]);
  EXPECT_EQ(sizing["sizes"][0]["lru"]["hit_ratio"], run["cache"]["hit_ratio"]);
  EXPECT_GT(sizing["sizes"][0]["belady"]["hits"], sizing["sizes"][0]["lru"]["hits"]);
  EXPECT_EQ(sizing["sizes"][1]["belady"]["hits"], sizing["lru_curve"].back()["hits"]);
  EXPECT_THAT(program.run({"sizing", "trace.csv"}).out, HasSubstr("only first reads miss"));
  EXPECT_THAT(program.run({"sizing", "trace.csv", "--sizes", "large"}).err,
              HasSubstr("expected a size"));
}

TEST_F(RelationCommands, NoOutputReplacesAnInput) {
  dump_sharing();
  const std::string scenario = attaching("first/orders/manifest.json");
  EXPECT_THAT(program.run({"run", scenario, "--cache-trace", scenario}).err,
              HasSubstr("would replace the input"));
  EXPECT_THAT(program
                  .run({"run", scenario, "--set", R"(sql={"replace": "orders", "from": "orders"})",
                        "--dump", "first"})
                  .err,
              HasSubstr("would replace the input"));
  EXPECT_THAT(program.run({"run", shipped("orders.json"), "--cache-trace", "t.csv"}).err,
              HasSubstr("nothing is cached"));
}

TEST(Steps, ThatMakeNoSenseAreRefusedWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> refusals{
      {R"({"injest": "x"})", R"(did you mean "ingest"?)"},
      {R"({"ingest": "x", "from": "later"})", "exactly one of"},
      {R"({"ingest": "r", "from": "later", "hash": "n"})", "there is a table of this name"},
      {R"({"ingest": "x", "from": "later", "range": "n", "bounds": [5, 2]})",
       "below the bound before it"},
      {R"({"ingest": "x", "from": "later", "hash": "m"})", R"(unknown column "m")"},
      {R"({"replace": "later", "from": "r"})", "is no relation"},
      {R"("CREATE TABLE w AS SELECT n AS m FROM r", {"replace": "r", "from": "w"})",
       "names and types"},
      {R"("INSERT INTO r SELECT * FROM later")", "takes no INSERT"},
      {R"("SELECT \"$path\" FROM r")", R"(has no "$path")"},
      {R"({"start": "b"}, {"query": "SELECT * FROM r", "on": "b"})", R"(put an "attach" step)"},
      {R"({"stop": "main"})", "has stopped"},
      {R"({"leave": "node-0"})", "last node"},
      {R"({"preempt": "node-7"})", R"(unknown node "node-7")"},
      {R"({"join": 2000})", "at most 2000 workers"},
      {R"({"mix": "CREATE TABLE x AS SELECT * FROM r", "repeat": 2})", "only bare SELECTs"},
      {R"({"mix": "SELECT * FROM r", "repeat": 1000})", "at most 1000 statements"},
      {R"([{"join": 1}])", "can run side by side"},
      {R"([{"ingest": "x", "from": "r", "hash": "n"}, "SELECT * FROM x"])",
       "cannot run side by side"}};
  const auto refusal = [](const std::string& sql, const Assignments& more = {}) {
    return message_of<faults::BadInput>([&] { std::ignore = with_relation(sql, more); });
  };
  for (const auto& [steps, cause] : refusals)
    EXPECT_THAT(refusal(list_of({steps, kSum})), HasSubstr(cause));
  EXPECT_THAT(refusal(list_of({kSum, R"({"join": 1})"})), HasSubstr("no statement follows"));
  EXPECT_THAT(refusal(kSum, {"store=hdfs"}), HasSubstr(R"(needs the store "s3")"));
  EXPECT_THAT(refusal(kSum, {"cache.sise=1"}), HasSubstr(R"(did you mean "size"?)"));
  for (const char* assignment :
       {"cache.size=1kB", "check=cache-order", R"(faults={"kinds": "node-join"})"})
    EXPECT_THAT(message_of<faults::BadInput>([&] { std::ignore = orders({assignment}); }),
                HasSubstr("relation"));
}

TEST(Steps, AMixIsDrawnByPopularityAndIsTheSameInEveryRun) {
  const auto firsts = [](const char* skew) {
    const scenarios::QueryScenario scenario =
        library_scenario("workload.json", {"sql.repeat=1000", skew});
    return std::count_if(scenario.jobs.begin(), scenario.jobs.end(),
                         [](const auto& job) { return job.text.ends_with("clicks"); });
  };
  EXPECT_NEAR(firsts("sql.skew=0"), 250, 45);
  EXPECT_NEAR(firsts("sql.skew=1"), 480, 50);
  EXPECT_EQ(firsts("sql.skew=1"), firsts("sql.skew=1"));
}

}  // namespace

}  // namespace revenant::testing
