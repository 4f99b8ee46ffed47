// `conform` and `replay --endpoint` against MinIO and SeaweedFS.

#include <csignal>
#include <thread>

#include <fmt/format.h>

#include "scenarios/conformance/conformance.h"
#include "scenarios/conformance/departures.h"
#include "scenarios/conformance/model_answers.h"
#include "scenarios/conformance/server_replay.h"
#include "sim/storage/core/knobs.h"
#include "tests/conformance/s3_server.h"
#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"
#include "tests/support/tier.h"

namespace revenant::testing {
namespace {

namespace conformance = scenarios::conformance;

class RealServerSweeps : public ::testing::TestWithParam<std::string> {
 protected:
  using Words = std::vector<std::string>;

  void SetUp() override {
    if (S3Server::are_installed()) {
      // Keys like the commands' own, which must outlive each test.
      ASSERT_EQ(send({"PUT", "revenant-bystander/1/a", {}, {}, "kept"}).status, 200);
      before_ = whole_bucket();
      return;
    }
    const std::string why = GetParam() + " is not installed; ./dev test needs micromamba for that";
    const char* ci = std::getenv("CI");
    if (ci != nullptr && std::string_view(ci) == "true") FAIL() << why << ", and CI=true";
    GTEST_SKIP() << why;
  }

  void TearDown() override {
    if (!before_.empty()) EXPECT_EQ(whole_bucket(), before_);
  }

  static const conformance::Endpoint& endpoint() { return S3Server::named(GetParam()).endpoint(); }

  static conformance::HttpResponse send(const conformance::HttpRequest& request) {
    return conformance::SignedHttp(endpoint()).send(request);
  }

  /// The keys of all objects and pending uploads.
  static Words whole_bucket() {
    Words keys;
    for (const auto& [name, value] : {std::pair{"list-type", "2"}, std::pair{"uploads", ""}}) {
      const auto listing = scenarios::XmlElement::parse(send({"GET", "", {{name, value}}}).body);
      for (const scenarios::XmlElement& item : listing.children) {
        if (!item["Key"].empty()) keys.push_back(item["Key"]);
      }
    }
    return keys;
  }

  static Words on_server(Words words) {
    words.insert(words.end(), {"--endpoint", endpoint().url, "--bucket", endpoint().bucket});
    return words;
  }

  /// Replays with `words`, and returns what the JSON says of the server, which must end the same.
  nlohmann::json replayed(Words words) {
    words.insert(words.begin(), {"replay", "--json"});
    const int own_status = program.run(words).status;
    const Finished run = program.run(on_server(words));
    EXPECT_EQ(run.status, own_status) << run.out;
    nlohmann::json server = run.json().at("server");
    EXPECT_EQ(server["same"], true) << server;
    for (const auto& other : server["other_answers"]) {
      SCOPED_TRACE(other.dump());
      expect_own(other["departure"].is_null() ? "unexplained"
                                              : other["departure"].get<std::string>());
    }
    return server;
  }

  /// Finds a case in which `committer` breaks a property, and reproduces it on the server.
  void expect_failure_to_reproduce(const std::string& scenario, const std::string& committer) {
    const Finished found = program.run({"run", scenario, "--set", "committer=" + committer,
                                        "--seeds", "300", "--jobs", "1", "--json"});
    const nlohmann::json violations = found.json().at("violations");
    ASSERT_THAT(violations, Not(IsEmpty())) << committer;
    for (const auto& violation : violations)
      EXPECT_THAT(replayed({violation["case"]})["listing"], Not(IsEmpty()));
  }

  static void expect_own(const std::string& departure) {
    std::string servers;
    for (const auto& table :
         {conformance::request_departures(), conformance::listing_departures()}) {
      for (const conformance::Departure& each : table) {
        if (each.name == departure) servers = each.servers;
      }
    }
    EXPECT_THAT(servers, HasSubstr(GetParam())) << departure;
  }

  /// A log of `requests`, whose end is said to be `end`.
  static conformance::StoreLog log_of(const std::vector<conformance::AnyRequest>& requests,
                                      conformance::BucketState end) {
    conformance::StoreLog log{{}, {}, std::move(end)};
    sim::s3::Store store;
    for (const auto& request : requests)
      log.calls.push_back({request, conformance::ask_model(store, request)});
    return log;
  }

  TestLogin login;
  Program program;

 private:
  Words before_;
};

TEST_P(RealServerSweeps, DifferFromTheModelOnlyByTheirOwnDepartures) {
  const char* wanted = std::getenv("REVENANT_OPERATIONS");
  const std::string operations = wanted == nullptr ? "3000" : wanted;
  const Finished run = program.run(on_server({"conform", "--operations", operations, "--json"}));
  const nlohmann::json report = run.json();
  ASSERT_EQ(run.status, 0) << run.out;
  EXPECT_EQ(report["operations"], std::stoi(operations));
  EXPECT_GE(report["departures"].size(), 10);
  for (const auto& departure : report["departures"].items()) expect_own(departure.key());
  EXPECT_EQ(report["outcomes"].size(), std::variant_size_v<conformance::AnyRequest>);
  for (const char* outcome :
       {"ok again", "ok with several parts", "ok on a condition", "precondition failed",
        "part too small", "invalid part", "invalid part order", "no such upload"})
    EXPECT_GT(report["outcomes"]["s3.complete_upload"].value(outcome, 0), 0) << outcome;
  EXPECT_GT(report["outcomes"]["s3.list"].value("ok in several pages", 0), 10);
  EXPECT_GT(report["outcomes"]["s3.get"].value("invalid range", 0), 10);
}

TEST_P(RealServerSweeps, ConvictAModelWithAWrongLimit) {
  conformance::ConformanceOptions options{.operations = 200};
  options.knobs.set(sim::store_knobs::delete_batch, 1);
  const conformance::Conformance result = conformance::check_conformance(endpoint(), options);
  ASSERT_GT(result.difference_count, 0);
  const conformance::ToldExchange& last = result.differences.front().exchanges.back();
  EXPECT_THAT(last.request, StartsWith("s3.delete_batch"));
  EXPECT_EQ(last.model, "invalid request");
  EXPECT_EQ(last.server, "ok");
}

TEST_P(RealServerSweeps, ReproduceFailingCases) {
  expect_failure_to_reproduce(shipped("zombie.json"), "lifespan-rename");
  expect_failure_to_reproduce(shipped("small.json"), "lifespan-rename");
}

TEST_P(RealServerSweeps, ReproduceBothFailuresOfEmr) {
  const auto files_after = [&](const std::string& name) {
    const nlohmann::json server = replayed({source_path("docs/cases/" + name + ".json")});
    std::vector<std::string> keys;
    for (const nlohmann::json& object : server.at("listing")) keys.push_back(object["key"]);
    return keys;
  };
  EXPECT_THAT(files_after("emr-s3-exclusive"),
              AllOf(Contains(HasSubstr("part-job1-0.0-")), Contains(HasSubstr("part-job1-0.1-"))));
  EXPECT_THAT(files_after("emr-s3-continuity"), Contains(HasSubstr("part-job1-0-0")));
}

// These use directory markers, and copies of them.
TEST_P(RealServerSweeps, ReproduceHadoopsCommittersOnS3) {
  for (const char* name : {"manifest-s3-continuity", "staging-s3-complete"})
    EXPECT_THAT(replayed({source_path(fmt::format("docs/cases/{}.json", name))})["listing"],
                Not(IsEmpty()));
}

TEST_P(RealServerSweeps, ShowTheTableAfterTheStory) {
  const Finished run = program.run(on_server({"replay", shipped("zombie.json"), "--seed", "1"}));
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(StartsWith("✗ no-zombie"), HasSubstr("ends the same as"),
                             HasSubstr("  warehouse/visits/part-1-0\n")));
}

TEST_P(RealServerSweeps, EndAsTheSwarmsRunsDo) {
  for (int seed = 1; seed <= 12; ++seed)
    EXPECT_GT(replayed({shipped("small.json"), "--seed", std::to_string(seed)})["calls"], 0);
}

TEST_P(RealServerSweeps, EndAsARunDoesInWhichAnUploadLostOrAWriteConflicted) {
  const Words small{shipped("small.json"), "--seed", "1", "--set"};
  const auto with = [&](Words more) {
    more.insert(more.begin(), small.begin(), small.end());
    return replayed(more);
  };
  const std::string pause =
      R"(faults=[{"fault": "pause", "at": {"scope": "job 1 / unit 0 / attempt 0 / commit", )"
      R"("operation": "s3.complete_upload"}}])";
  EXPECT_THAT(with({"committer=emr", "--set", "committer.names=equal", "--set",
                    R"(knobs={"s3.pending_upload_loses": true})", "--set", pause})["other_answers"],
              IsEmpty());
  EXPECT_EQ(
      with({R"(faults=[{"fault": "conflict", "at": {"scope": "job 1 / coordinator 0 / commit", )"
            R"("operation": "s3.put"}}])"})["calls_left_out"],
      1);
}

TEST_P(RealServerSweeps, TakePartsThatAShrunkLimitMadeSmall) {
  const nlohmann::json server =
      replayed({shipped("small.json"), "--seed", "1", "--set", "faults=none", "--set",
                R"(knobs={"s3.min_part_size": 1})"});
  EXPECT_GT(server["padded_parts"], 0);
}

TEST_P(RealServerSweeps, KeepDirectoryMarkersAndPendingUploads) {
  const sim::Bytes data(std::string("data"));
  const auto put = [](const char* key, const sim::Bytes& body = {}) {
    return sim::s3::PutObject{{key}, body};
  };
  const auto log = log_of(
      {put("t/"), put("t/_temporary/0/"), put("t/_temporary/0/task/"),
       put("t/_temporary/0/task/part", data), sim::s3::DeleteObjects{{"t/_temporary/0/", "t/"}},
       sim::s3::CopyObject{{"t/part"}, "t/_temporary/0/task/part"},
       sim::s3::DeleteObjects{{"t/_temporary/0/task/", "t/_temporary/0/task/part"}},
       put("t/empty/"), sim::s3::CreateUpload{{"t/late"}}},
      {{{"t/empty/", {}}, {"t/part", data}}, {{"t/late", sim::s3::UploadId{1}}}});
  const conformance::ServerReplay result = conformance::replay_on_server(log, endpoint());
  EXPECT_THAT(result.differences, IsEmpty());
  EXPECT_EQ(result.pending_uploads, 1);
}

TEST_P(RealServerSweeps, ShowEachWayInWhichAnEndDiffers) {
  const sim::Bytes one(std::string("one"));
  const auto log = log_of({sim::s3::PutObject{{"changed"}, one}, sim::s3::PutObject{{"extra"}, one},
                           sim::s3::CreateUpload{{"begun"}}},
                          {{{"changed", sim::Bytes(std::string("two"))}, {"lost", one}},
                           {{"owed", sim::s3::UploadId{7}}}});
  EXPECT_THAT(
      conformance::replay_on_server(log, endpoint()).differences,
      ElementsAre(StartsWith("changed has other content"), "extra is only on the server",
                  "lost is not listed by the server", "owed has a pending upload only in the run",
                  "begun has a pending upload only on the server"));
}

TEST_P(RealServerSweeps, AreLeftCleanAfterAnError) {
  const auto log = log_of({sim::s3::PutObject{{"a"}, {}}, sim::s3::CreateUpload{{"b"}},
                           sim::s3::PutObject{{"../../escaped"}, {}}},
                          {});
  EXPECT_THAT(message_of<std::exception>(
                  [&] { std::ignore = conformance::replay_on_server(log, endpoint()); }),
              HasSubstr("could lead out of the fresh prefix"));
}

TEST_P(RealServerSweeps, AreLeftCleanAfterCtrlC) {
  const Words untouched = whole_bucket();
  const pid_t process = program.start(on_server({"conform", "--operations", "1000000"}));
  for (int tries = 0; tries < 1000 && whole_bucket() == untouched; ++tries)
    std::this_thread::sleep_for(10ms);
  kill(process, SIGINT);
  const Finished run = program.finish(process);
  EXPECT_EQ(run.status, 130);
  EXPECT_THAT(run.out, AllOf(HasSubstr("interrupted"), HasSubstr("and removed it")));
}

TEST_P(RealServerSweeps, RefuseAWrongLoginOrBucket) {
  const Finished lost =
      program.run({"conform", "--endpoint", endpoint().url, "--bucket", "absent"});
  EXPECT_EQ(lost.status, 2);
  EXPECT_THAT(lost.err, HasSubstr("has no bucket \"absent\""));
  for (const char* variable : {"AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"}) {
    const ScopedVariable wrong(variable, "not-the-right-one");
    const Finished run = program.run(on_server({"conform", "--json"}));
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.out + run.err,
                AllOf(HasSubstr("refused the login (403 "), Not(HasSubstr("not-the-right-one")),
                      Not(HasSubstr(kAccessKey)), Not(HasSubstr(kSecretKey))));
  }
}

// SeaweedFS takes twenty seconds to start.
std::vector<std::string> servers_of_this_tier() {
  return is_long_tier() ? std::vector<std::string>{"MinIO", "SeaweedFS"}
                        : std::vector<std::string>{"MinIO"};
}

INSTANTIATE_TEST_SUITE_P(On, RealServerSweeps, ::testing::ValuesIn(servers_of_this_tier()),
                         [](const auto& server) { return server.param; });

}  // namespace
}  // namespace revenant::testing
