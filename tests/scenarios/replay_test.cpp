#include <gmock/gmock.h>

#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

class Replay : public ::testing::Test, public Program {
 protected:
  /// Writes the stored case after `edit`, and returns its name.
  std::string edited(const std::string& name, const std::function<void(nlohmann::json&)>& edit) {
    nlohmann::json json = nlohmann::json::parse(content_of(stored));
    edit(json);
    folder.write(name, json.dump());
    return name;
  }

  /// The zombie wakes before anyone has given it up.
  static void dodge(nlohmann::json& json) {
    json["plan"][0].erase("until");
    json["plan"][0]["for"] = "22s";
  }

  static void mislay(nlohmann::json& json) { json["plan"][0]["at"]["ordinal"] = 9; }

  const std::string stored = source_path("tests/scenarios/stored/shrunk-case-format-1.json");
};

TEST_F(Replay, TellsRecurrenceFromAPassAndFromAStaleCase) {
  EXPECT_EQ(run({"replay", stored}).status, 1);
  EXPECT_EQ(run({"replay", edited("dodged.json", dodge)}).status, 0);
  EXPECT_EQ(run({"replay", edited("stale.json", mislay)}).status, 3);
  const auto endless = [](nlohmann::json& json) {
    json["plan"][0]["until"]["ordinal"] = 9;
    json["calm"] = "10s";
  };
  const Finished finished = run({"replay", edited("endless.json", endless)});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, HasSubstr("never came"));
}

TEST_F(Replay, NearbyExposesADodgeAndSavesTheVariation) {
  const auto late = [](nlohmann::json& json) {
    dodge(json);
    json["plan"][0]["for"] = "29s";
    json["scenario"]["committer"] = {{"name", "lifespan-rename"},
                                     {"write_mode", "direct-to-target"}};
  };
  ASSERT_EQ(run({"replay", edited("dodged.json", late)}).status, 0);
  const Finished finished =
      run({"replay", "dodged.json", "--nearby", "40", "--json", "--no-shrink"});
  EXPECT_EQ(finished.status, 1);
  EXPECT_EQ(finished.json()["nearby"]["variations"], 40);
  EXPECT_THAT(finished.json()["nearby"]["failing"].get<int>(),
              AllOf(::testing::Gt(0), ::testing::Lt(40)));
  EXPECT_EQ(run({"replay", finished.json()["violations"].at(0)["case"]}).status, 1);
}

TEST_F(Replay, NearbyConfirmsAFix) {
  const auto fixed = [](nlohmann::json& json) {
    json["scenario"]["committer"] = "fenced";
    json["plan"][0]["at"] = {{"scope", "job 1 / unit 0 / attempt 0"},
                             {"operation", "s3.upload_part"}};
    json["plan"][0].erase("until");
  };
  const Finished finished = run({"replay", edited("fixed.json", fixed), "--nearby", "30"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, HasSubstr("0 of 30 variations nearby failed"));
}

TEST_F(Replay, AFolderIsASuiteWhoseWorstCaseDecides) {
  std::filesystem::create_directory(folder.path("suite"));
  EXPECT_EQ(run({"replay", "suite"}).status, 2) << "an empty suite could not fail";
  edited("suite/a.json", dodge);
  EXPECT_EQ(run({"replay", "suite"}).status, 0);
  edited("suite/b.json", mislay);
  EXPECT_EQ(run({"replay", "suite"}).status, 3);
  EXPECT_EQ(run({"replay", "suite", stored}).status, 1);
  std::filesystem::create_directory(folder.path("outer"));
  std::filesystem::create_directory_symlink("../suite", folder.path("outer/link"));
  EXPECT_EQ(run({"replay", "outer"}).status, 3);
  folder.write("suite/c.json", "{");
  const Finished finished = run({"replay", "suite", stored, "--json"});
  EXPECT_EQ(finished.status, 2);
  const nlohmann::json cases = finished.json()["cases"];
  std::vector<std::string> results;
  for (const auto& each : cases) results.push_back(each["result"]);
  EXPECT_THAT(results, ElementsAre("passes", "stale", "unreadable", "fails"));
}

TEST_F(Replay, ADamagedCaseIsRefusedWithTheReason) {
  folder.write("cut.json", content_of(stored).substr(0, 300));
  const std::map<std::string, std::string> reasons{
      {"cut.json", "malformed JSON"},
      {edited("newer.json", [](auto& json) { json["format"] = 2; }), "needs a newer Revenant"},
      {edited("property.json", [](auto& json) { json["property"] = "no-zombi"; }),
       "did you mean \"no-zombie\""},
      {edited("kind.json", [](auto& json) { json["plan"][0]["fault"] = "nap"; }),
       "unknown fault \"nap\""},
      {edited("plan.json", [](auto& json) { json.erase("plan"); }), "\"plan\" is missing"},
      {edited("row.json",
              [](auto& json) { json["scenario"]["tables"]["events"]["rows"][0][0] = "x"; }),
       "is not a bigint"}};
  for (const auto& [name, reason] : reasons) {
    const Finished finished = run({"replay", name});
    EXPECT_EQ(finished.status, 2) << name;
    EXPECT_THAT(finished.err, AllOf(HasSubstr(name), HasSubstr(reason)));
  }
}

TEST_F(Replay, TheTraceHasEveryEventAndItsFiltersCombine) {
  const auto traced = [&](std::vector<std::string> filter) {
    filter.insert(filter.begin(), {"replay", stored, "--json"});
    return run(filter).json();
  };
  const nlohmann::json whole = traced({"--trace"});
  EXPECT_EQ(whole["story"].size(), whole["events"]);
  const nlohmann::json of_host = traced({"--host", "worker-1"})["story"];
  const nlohmann::json of_attempt = traced({"--attempt", "0.1"})["story"];
  const nlohmann::json of_both = traced({"--attempt", "0.1", "--path", "job1/part-0-0"})["story"];
  EXPECT_THAT(of_host.dump(),
              AllOf(HasSubstr("attempt 0.1 starts"), Not(HasSubstr("attempt 0.0 starts"))));
  EXPECT_THAT(of_attempt.dump(), AllOf(HasSubstr("s3.get"), Not(HasSubstr("attempt 0 "))));
  EXPECT_THAT(of_both.dump(), AllOf(HasSubstr("s3.copy"), Not(HasSubstr("s3.get"))));
  EXPECT_EQ(whole["story"][of_both[0]["event"].get<std::size_t>() - 1], of_both[0]);
  EXPECT_THAT(run({"replay", stored, "--host", "worker1"}).err,
              HasSubstr("did you mean \"worker-1\""));
  EXPECT_EQ(run({"replay", stored, "--stop-at", "5"}).status, 1);
  EXPECT_EQ(run({"replay", stored, "--stop-at", "99999"}).status, 2);
}

TEST_F(Replay, AListedPointCanBePastedIntoAPlan) {
  const nlohmann::json points = run({"replay", shipped("small.json"), "--seed", "1", "--set",
                                     "faults=none", "--points", "--attempt", "1.0", "--json"})
                                    .json()["story"];
  ASSERT_EQ(points.size(), 9);
  const std::string plan =
      R"(faults=[{"fault": "crash", "at": )" + points[7]["text"].get<std::string>() + "}]";
  const Finished finished =
      run({"run", shipped("small.json"), "--seeds", "3", "--set", plan, "--json"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_EQ(finished.json()["faults"]["crash"], 3);
}

}  // namespace
}  // namespace revenant::testing
