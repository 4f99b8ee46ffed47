// The guided search as commands have it: its episodes, its corpus, and `run --guided`.

#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

class GuidedSweeps : public ::testing::Test, protected Program {
 protected:
  Finished fuzz(std::vector<std::string> words) {
    words.insert(words.begin(), {"fuzz", "--json"});
    return run(words);
  }

  Finished with_corpus(const std::string& runs, std::vector<std::string> words = {}) {
    words.insert(words.end(), {"--corpus=kept", "--runs=" + runs});
    return fuzz(words);
  }

  [[nodiscard]] std::filesystem::path corpus() const {
    return std::filesystem::directory_iterator(folder.path("kept"))->path();
  }
  [[nodiscard]] auto lines_kept() const { return std::ranges::count(content_of(corpus()), '\n'); }
};

TEST_F(GuidedSweeps, DoNotDependOnTheNumberOfProcesses) {
  const auto result = [&](const char* jobs) {
    std::filesystem::remove_all(folder.path("kept"));
    const std::string out = with_corpus("500", {"--episode=120", jobs}).out;
    return out + content_of(corpus());
  };
  EXPECT_EQ(result("--jobs=1"), result("--jobs=3"));
}

TEST_F(GuidedSweeps, ThePrintedCommandRepeatsAFindOfALaterEpisode) {
  const std::vector<std::string> bug{"--set=bugs=fenced-overwrites-record",
                                     "--set=committer=fenced", "--no-shrink", "--episode=3"};
  const auto find = [&](std::vector<std::string> words) {
    words.insert(words.end(), bug.begin(), bug.end());
    return fuzz(words).json()["violations"].at(0);
  };
  const nlohmann::json first = find({"--runs=300"});
  const std::uint64_t seed = first["seed"];
  ASSERT_GT(seed, 3);
  const std::string start = std::to_string(seed - (seed - 1) % 3);
  const std::string runs = std::to_string((seed - 1) % 3 + 1);
  EXPECT_THAT(first["replay"].get<std::string>(),
              ::testing::EndsWith("--seed " + start + " --runs " + runs + " --episode 3"));
  EXPECT_EQ(find({"--seed", start, "--runs", runs})["case"], first["case"]);
  EXPECT_EQ(run({"replay", first["case"]}).status, 1);
}

TEST_F(GuidedSweeps, ACorpusGivesTheNextSearchAHeadStartAndAShortOneLosesNothingOfIt) {
  const auto steps = [](const Finished& run) {
    return run.json()["discovered"]["steps"].get<int>();
  };
  const int first = steps(with_corpus("1000"));
  const auto lines = lines_kept();
  EXPECT_GT(steps(with_corpus("1000", {"--seed=50000"})), first);
  int lead = 0;
  for (const char* seed : {"--seed=90000", "--seed=130000"})
    lead += steps(with_corpus("1000", {seed})) - steps(fuzz({"--runs=1000", seed}));
  EXPECT_GT(lead, 100);
  EXPECT_EQ(with_corpus("20").err, "");
  EXPECT_GT(lines_kept(), lines);
}

TEST_F(GuidedSweeps, ADamagedCorpusIsNoWrongResult) {
  ASSERT_EQ(with_corpus("200").status, 0);
  std::string text = content_of(corpus());
  for (std::size_t at = 0; (at = text.find(R"("fenced")", at)) != std::string::npos;)
    text.replace(at, 8, R"("direct")");
  folder.write(corpus(), std::string("\0\xff\n", 3) + text.substr(0, text.size() - 20));
  const Finished run = with_corpus("300");
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_THAT(run.err, HasSubstr("as damaged or not for this build"));
  EXPECT_EQ(with_corpus("300").err, "");
}

TEST_F(GuidedSweeps, ASearchThatFailsLeavesItsCorpusAsItWasAndOtherPinsHaveTheirOwn) {
  ASSERT_EQ(with_corpus("100").status, 0);
  const std::filesystem::path first = corpus();
  const std::string before = content_of(first);
  const auto files = [&] {
    return std::distance(std::filesystem::directory_iterator(folder.path("kept")), {});
  };
  EXPECT_EQ(with_corpus("100", {"--set=committer=direct", "--no-shrink"}).status, 1);
  EXPECT_EQ(files(), 1);
  EXPECT_EQ(with_corpus("100", {"--set=committer=snapshot"}).status, 0);
  EXPECT_EQ(files(), 2);
  EXPECT_EQ(content_of(first), before);
}

TEST_F(GuidedSweeps, AShardOwesOnlyItsOwnEpisodes) {
  std::vector<int> runs;
  for (const char* shard : {"--shard=1/2", "--shard=2/2"}) {
    const nlohmann::json report = fuzz({"--runs=130", "--episode=100", shard}).json();
    EXPECT_EQ(report["complete"], true);
    runs.push_back(report["runs"]);
  }
  EXPECT_THAT(runs, ::testing::UnorderedElementsAre(100, 30));
}

TEST_F(GuidedSweeps, ShardsShareACorpusAndMergeAddsWhatTheyHaveKept) {
  ASSERT_EQ(with_corpus("100").status, 0);
  const std::filesystem::path path = corpus();
  const std::string before = content_of(path);
  for (const std::string part : {"1", "2"}) {
    folder.write(part + ".json", with_corpus("400", {"--seed=900", "--episode=200", "--resume",
                                                     "--shard=" + part + "/2"})
                                     .out);
  }
  EXPECT_EQ(content_of(path), before);
  const Finished merged = run({"merge", "1.json", "2.json", "--corpus=kept", "--json"});
  ASSERT_EQ(merged.status, 0) << merged.err;
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path("kept")), {}), 1);
  EXPECT_GT(content_of(path).size(), before.size());
  folder.write(path, before);
  EXPECT_EQ(with_corpus("400", {"--seed=900", "--episode=200"}).json()["digest"],
            merged.json()["digest"]);
  EXPECT_THAT(fuzz({"--runs=5", "--shard=2/2"}).err, HasSubstr("lower --episode"));
  EXPECT_THAT(with_corpus("5", {"--episode=1"}).err, HasSubstr("--episode above 1"));
}

TEST_F(GuidedSweeps, ACorpusOutlivesAChangeOfItsScenario) {
  std::vector<std::string> digests;
  for (const char* rows : {"[[1], [2]]", "[[1], [2], [3]]", "[[1], [2], [3]]"}) {
    if (digests.size() == 2) std::filesystem::remove_all(folder.path("kept"));
    folder.write("s.json", std::string(R"({"sql": "CREATE TABLE u AS SELECT * FROM t",
        "tables": {"t": {"columns": {"k": "bigint"}, "rows": )") +
                               rows + "}}}");
    digests.push_back(
        run({"run", "s.json", "--guided", "--corpus=kept", "--json"}).json().at("digest"));
  }
  EXPECT_NE(digests[1], digests[2]);
}

TEST_F(GuidedSweeps, TryEveryKindOfFault) {
  const nlohmann::json guided =
      run({"run", shipped("small.json"), "--guided", "--seeds=1500", "--json"}).json();
  const nlohmann::json fuzzed = fuzz({"--runs=3000"}).json();
  for (const char* kind : {"clock-offset", "clock-drift", "slow-host"}) {
    EXPECT_GE(guided["faults"].at(kind), 10) << kind;
    EXPECT_GE(fuzzed["faults"].at(kind), 5) << kind;
  }
}

TEST_F(GuidedSweeps, FindWhatNeedsManyFaultsOfTheNamedKinds) {
  const nlohmann::json report =
      run({"run", shipped("small.json"), "--guided", "--seeds=2000", "--json", "--no-shrink",
           "--set=committer=emr", "--set=policy=spark", "--set=check=no-zombie",
           R"(--set=faults={"kinds": ["slow-host", "lost-reply"]})"})
          .json();
  EXPECT_EQ(report["violations"].size(), 1);
}

TEST_F(GuidedSweeps, RunUsesItOnOneScenario) {
  const std::vector<std::string> words{"run", shipped("small.json"), "--guided", "--seeds=400",
                                       "--json"};
  const Finished safe = run(words);
  EXPECT_EQ(safe.status, 0) << safe.out;
  EXPECT_EQ(safe.json()["runs"], 400);
  std::vector<std::string> flawed = words;
  flawed.insert(flawed.end(), {"--set=committer=lifespan-rename", "--set=check=no-zombie"});
  const nlohmann::json violation = run(flawed).json()["violations"].at(0);
  EXPECT_THAT(violation["replay"].get<std::string>(),
              ::testing::EndsWith("--guided --seeds 1.." + violation["seed"].dump()));
  EXPECT_EQ(run({"replay", violation["case"]}).status, 1);
  EXPECT_THAT(run({"run", shipped("small.json"), "--corpus=kept"}).err,
              HasSubstr("requires --guided"));
}

TEST_F(GuidedSweeps, AScenariosOwnFaultsStayAsTheyAre) {
  const auto struck = [&](const char* faults) {
    std::vector<std::string> kinds;
    const nlohmann::json report =
        run({"run", shipped("small.json"), "--guided", "--json", "--set", faults}).json();
    for (const auto& entry : report["faults"].items()) {
      if (entry.value() > 0) kinds.push_back(entry.key());
    }
    return kinds;
  };
  EXPECT_THAT(struck("faults=none"), IsEmpty());
  EXPECT_THAT(struck(R"(faults={"kinds": ["drop"]})"), ElementsAre("drop"));
  EXPECT_THAT(struck("faults=tolerable"), AllOf(Contains("delay"), Not(Contains("drop"))));
}

}  // namespace
}  // namespace revenant::testing
