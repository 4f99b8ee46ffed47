#include <cmath>
#include <numeric>

#include "reports/study/estimate.h"
#include "reports/text/escaping.h"
#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

class Studies : public ::testing::Test, protected Program {
 protected:
  nlohmann::json points_of(const std::string& scenario, std::vector<std::string> words) {
    words.insert(words.begin(), {"study", shipped(scenario), "--json"});
    const Finished finished = run(words);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.json()["points"];
  }

  static double figure(const nlohmann::json& point, const char* metric) {
    return point["metrics"][metric]["value"];
  }
};

using StudySweeps = Studies;

// The figures are those of the usual tables.
TEST(Estimates, AgreeWithTheTextbook) {
  std::vector<double> values(20);
  EXPECT_NEAR(*reports::estimate_rate(values).high, 0.1684, 1e-4);
  std::fill_n(values.begin(), 5, 1);
  EXPECT_NEAR(*reports::estimate_rate(values).low, 0.0866, 1e-4);
  EXPECT_NEAR(*reports::estimate_rate(values).high, 0.4910, 1e-4);
  EXPECT_NEAR(*reports::estimate_mean({9, 10, 11}).high, 10 + 4.303 / std::sqrt(3), 1e-3);
  EXPECT_FALSE(reports::estimate_mean({9}).high);

  values.resize(100);
  std::iota(values.rbegin(), values.rend(), 1);
  const reports::Estimate median = reports::estimate_quantile(values, 0.5);
  EXPECT_EQ(std::tuple(median.low, median.value, median.high), std::tuple(40, 50, 61));
  EXPECT_EQ(reports::estimate_quantile(values, 0.99).value, 99);
  EXPECT_FALSE(reports::estimate_quantile(values, 0.99).high);
}

TEST(Escaping, KeepsTextText) {
  EXPECT_EQ(reports::as_html("<a\xff'>"), "&#60;a\xef\xbf\xbd&#39;&#62;");
  EXPECT_EQ(reports::as_html("a\xe2\x80\xae\xe2\x80\xac…"), "a\\u202e\\u202c…");
  EXPECT_EQ(reports::as_link("javascript:a b#c/d.html"), "javascript%3Aa%20b%23c/d.html");
  EXPECT_EQ(reports::as_markdown("_a_|[b]\n"), R"(\_a\_\|\[b\] )");
  EXPECT_EQ(reports::as_markdown_block("```"), "``````text\n```\n``````\n");
}

TEST_F(Studies, EachPointOfAGridIsTheRunOfTheSameSeeds) {
  const nlohmann::json points =
      points_of("small.json", {"--seeds=10", "--vary=store=s3,hdfs",
                               R"(--vary=committer=fenced,{"name":"v1","names":"unique"})",
                               "--csv=t.csv", "--plots=plots"});
  ASSERT_EQ(points.size(), 4);
  EXPECT_EQ(points[2]["at"], nlohmann::json({{"store", "hdfs"}, {"committer", "fenced"}}));
  const nlohmann::json alone =
      run({"run", shipped("small.json"), "--seeds=10", "--set=store=hdfs", "--json"}).json();
  EXPECT_EQ(points[2]["digest"], alone["digest"]);
  EXPECT_DOUBLE_EQ(10 * figure(points[2], "success_rate"), alone["jobs"]["succeeded"]);
  EXPECT_DOUBLE_EQ(10 * figure(points[2], "requests"), alone["stores"]["requests"]);
  EXPECT_TRUE(points[2]["metrics"]["hit_ratio"].is_null());
  EXPECT_THAT(content_of(folder.path("t.csv")),
              AllOf(StartsWith("store,committer,runs,success_rate,success_rate_low,"),
                    HasSubstr("\nhdfs,fenced,10,")));
  EXPECT_THAT(content_of(folder.path("plots/requests.svg")), HasSubstr(">committer=fenced<"));
}

TEST_F(Studies, CorruptionIsCountedOnlyWhereRowsAreJudged) {
  EXPECT_TRUE(points_of("small.json",
                        {"--seeds=2", "--set=check=live"})[0]["metrics"]["silent_corruption_rate"]
                  .is_null());
}

TEST_F(Studies, ScaleStretchesTheDataAndNotTheRecords) {
  const nlohmann::json points = points_of(
      "small.json", {"--seeds=1", "--set=faults=none", "--set=knobs.cpu.per_row=0us",
                     "--vary=committer=fenced,v1", "--vary=knobs.scale=1,1000000,2000000"});
  const auto growth = [&](std::size_t first, std::size_t step, const char* metric) {
    return figure(points[first + step], metric) - figure(points[first], metric);
  };
  EXPECT_GT(growth(0, 1, "latency_p50_seconds"), 1);
  EXPECT_NEAR(growth(0, 2, "latency_p50_seconds") / growth(0, 1, "latency_p50_seconds"), 2, 0.1);
  EXPECT_GT(growth(0, 1, "requests"), 20);
  EXPECT_NEAR(growth(0, 2, "commit_p50_seconds"), 0, 0.05);
  EXPECT_GT(growth(3, 1, "commit_p50_seconds"), 10);
  EXPECT_EQ(growth(0, 2, "peak_memory_bytes"), 0);
}

TEST_F(StudySweeps, TheSwarmDoesNotCutScaledDataIntoTinyPieces) {
  EXPECT_EQ(run({"run", shipped("orders.json"), "--seeds=20", "--set=knobs.scale=100000"}).status,
            0);
}

TEST_F(Studies, ABaselineShowsWhatHasMovedBeyondItsInterval) {
  const std::string stored = source_path("tests/scenarios/stored/study-format-1.json");
  const std::vector<std::string> words{"--seeds=20", "--set=faults=none", "--vary=store=s3,hdfs",
                                       "--baseline", stored};
  auto slower = words;
  slower.emplace_back("--set=knobs.scale=1000000");
  const nlohmann::json metrics = points_of("small.json", slower)[0]["metrics"];
  EXPECT_EQ(metrics["latency_p50_seconds"]["change"], "worse");
  EXPECT_EQ(metrics["latency_p99_seconds"]["change"], "unsure");
  EXPECT_EQ(metrics["success_rate"]["change"], "same");
  EXPECT_THAT(run({"study", shipped("small.json"), "--vary=store=posix", "--baseline", stored}).err,
              HasSubstr("has none of this study's points"));
  EXPECT_THAT(run({"study", shipped("small.json"), "--baseline", shipped("small.json")}).err,
              HasSubstr("no result of a study"));
}

TEST_F(Studies, ABadPointIsRefusedBeforeAnyRuns) {
  for (const auto& [option, cause] : std::vector<std::pair<std::string, std::string>>{
           {"--vary=store=s3,hfds", "did you mean \"hdfs\""},
           {"--vary=store", "expected KEY=a,b,c"},
           {"--vary=store=s3,s3", "store=s3 twice"},
           {"--vary=cluster.workers=1,2", "also set elsewhere"},
           {"--vary=faults.mtbf=1h,soon", "faults.mtbf"},
           {R"(--set=faults={"mtbf":"1h","kinds":"drop"})", "a host fails by crash"},
           {"--set=study.warm_up=1", "leaves no job"}}) {
    const Finished refused =
        run({"study", shipped("small.json"), "--seeds=1000000", "--set=cluster.workers=3", option});
    EXPECT_EQ(refused.status, 2) << option;
    EXPECT_THAT(refused.err, HasSubstr(cause));
  }
}

// The shipped study on a tenth of its cluster. docs/studies.md has the check at its full size.
TEST_F(StudySweeps, WithoutRecoverySuccessFollowsTheClosedForm) {
  const std::vector<std::string> tenth{"--set=cluster.workers=10",
                                       "--set=tables.events.buckets=100",
                                       "--set=tables.events.generate.rows=100"};
  const auto at = [&](const std::string& mtbf, const std::string& recovers,
                      const std::string& seeds) {
    auto words = tenth;
    words.insert(words.end(), {"--vary=faults.mtbf=" + mtbf, "--seeds=" + seeds,
                               "--vary=settings.recoverable_grouped_execution=" + recovers});
    return points_of("studies/recovery.json", words)[0];
  };
  const double exposure = figure(at("never", "false", "10"), "latency_p50_seconds");
  const double expected = std::exp(-10 * exposure / 7200);
  const nlohmann::json fragile = at("2h", "false", "1000");
  EXPECT_NEAR(figure(fragile, "success_rate"), expected,
              2.576 * std::sqrt(expected * (1 - expected) / 1000));
  const nlohmann::json recovering = at("2h", "true", "100");
  EXPECT_GT(figure(recovering, "success_rate"), 0.85);
  EXPECT_LT(figure(recovering, "wasted_cpu_seconds"), figure(fragile, "wasted_cpu_seconds") / 3);
}

TEST_F(StudySweeps, TheShippedStudiesBearOutTheirClaims) {
  const nlohmann::json memory = points_of("studies/memory.json", {"--seeds=1"});
  const auto bytes = [&](std::size_t point) { return figure(memory[point], "peak_memory_bytes"); };
  EXPECT_GT(bytes(0), 4 * std::max(bytes(1), bytes(2)));
  EXPECT_GT(bytes(1), 4 * bytes(3));

  const nlohmann::json commits = points_of(
      "studies/committers.json", {"--vary=files=100", "--vary=committer=v2,fenced", "--seeds=100"});
  EXPECT_GT(figure(commits[0], "commit_p50_seconds"),
            50 * figure(commits[1], "commit_p50_seconds"));
  EXPECT_GT(figure(commits[0], "silent_corruption_rate"), 0);
  EXPECT_EQ(figure(commits[1], "violation_rate"), 0);
  const std::string replay = commits[0]["violations"][0]["replay"];
  EXPECT_EQ(run_script({"sh", "-c", replay}).status, 1) << replay;

  const nlohmann::json cache =
      points_of("studies/cache.json", {"--vary=cache.size=4kB,24kB", "--seeds=1"});
  EXPECT_EQ(figure(cache[0], "hit_ratio"), 0);
  EXPECT_EQ(figure(cache[3], "hit_ratio"), 1);
  EXPECT_NEAR(figure(cache[4], "hit_ratio"), 4.0 / 6, 0.1);
  EXPECT_GT(figure(cache[4], "latency_p50_seconds"), 5 * figure(cache[5], "latency_p50_seconds"));
}

}  // namespace
}  // namespace revenant::testing
