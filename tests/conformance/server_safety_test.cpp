// What the commands that take --endpoint do with bad input and with servers that misbehave.

#include "scenarios/conformance/client/server_reply.h"
#include "tests/conformance/loopback.h"
#include "tests/conformance/s3_server.h"
#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

class ServerSafety : public ::testing::Test {
 protected:
  using Words = std::vector<std::string>;
  using Response = MockServer::Response;

  Finished conform(const std::string& url, const Words& more = {}) {
    Words words{"conform", "--endpoint", url, "--bucket", "mock", "--operations", "20"};
    words.insert(words.end(), more.begin(), more.end());
    return program.run(words);
  }

  static void expect_refusal(const Finished& run, const std::string& cause) {
    EXPECT_EQ(run.status, 2) << cause;
    EXPECT_THAT(run.err, HasSubstr(cause));
    EXPECT_THAT(run.out + run.err, AllOf(Not(HasSubstr(kAccessKey)), Not(HasSubstr(kSecretKey))));
  }

  /// A server that stores nothing: it lists `listed` whatever the prefix, and says yes to the rest.
  static Response forgetful(const std::string& request, const std::string& listed = "") {
    const std::string line = request.substr(0, request.find('\r'));
    const auto document = [&](const std::string& root) {
      return Response{200, "<" + root + ">" + listed + "</" + root + ">"};
    };
    if (line.find("list-type=2") != std::string::npos) return document("ListBucketResult");
    if (line.find("max-uploads") != std::string::npos)
      return document("ListMultipartUploadsResult");
    if (line.find("?delete=") != std::string::npos) return document("DeleteResult");
    return {200, "", std::string("ETag: \"\x1b[31m") + kAccessKey + "\"\r\n"};
  }

  TestLogin login;
  Program program;
  LoopbackPort closed;
};

TEST_F(ServerSafety, NamesWhatIsWrongWithTheOptions) {
  const std::string address = closed.url().substr(std::string("http://").size());
  expect_refusal(program.run({"conform"}), "--endpoint is required");
  expect_refusal(program.run({"conform", "--endpoint", closed.url()}), "requires --bucket");
  expect_refusal(conform(address), "must start with http:// or https://");
  expect_refusal(conform("ftp://" + address), "must start with http:// or https://");
  expect_refusal(conform(closed.url() + "x"), "this is no URL");
  expect_refusal(conform(closed.url() + "/bucket"), "the bucket goes in --bucket");
  expect_refusal(conform(std::string("http://") + kAccessKey + ':' + kSecretKey + '@' + address),
                 "must not hold a user or password");
  expect_refusal(conform(closed.url(), {"--region", "a:b"}), "--region");
  for (const char* bucket : {"ab", "a/b/c", "Upper", "a..b", ""})
    expect_refusal(program.run({"conform", "--endpoint", closed.url(), "--bucket", bucket}),
                   "--bucket");
  const ScopedVariable unset("AWS_SECRET_ACCESS_KEY", std::nullopt);
  expect_refusal(conform(closed.url()), "AWS_SECRET_ACCESS_KEY is not set");
}

TEST_F(ServerSafety, ReplaysOnlyOneRunOnS3) {
  const auto replay = [&](Words words) {
    words.insert(words.end(), {"--endpoint", closed.url(), "--bucket", "mock"});
    return program.run(words);
  };
  const std::string small = shipped("small.json");
  expect_refusal(replay({"replay", small, "--seed", "1", "--set", "store=hdfs"}), "is not \"s3\"");
  expect_refusal(replay({"replay", small, small}), "--endpoint needs a single file");
  expect_refusal(replay({"replay", small, "--seed", "1"}), "no answer from " + closed.url());
}

TEST_F(ServerSafety, SaysThatAServerIsUnreachable) {
  expect_refusal(conform(closed.url()), "no answer from " + closed.url() + ": Failed to connect");
}

TEST_F(ServerSafety, DoesNotRepeatALoginThatTheServerEchoes) {
  const MockServer server([](const std::string& /*request*/) {
    const std::string key = kAccessKey;
    return Response{403,
                    "<Error><Code>Unknown" + key + "</Code><Message>" + key + "</Message></Error>"};
  });
  expect_refusal(conform(server.url(), {"--json"}), "refused the login (403 Unknown***)");
  ASSERT_EQ(server.requests().size(), 1);
  EXPECT_THAT(server.requests().front(), Not(HasSubstr(kSecretKey)));
}

TEST_F(ServerSafety, FollowsNoRedirectAndUsesNoProxyForLoopback) {
  const MockServer elsewhere([](const std::string& request) { return forgetful(request); });
  const MockServer server([&](const std::string& /*request*/) {
    return Response{307, "", "Location: " + elsewhere.url() + "/\r\n"};
  });
  const ScopedVariable proxy("http_proxy", elsewhere.url());
  const ScopedVariable exceptions("no_proxy", "nothing.invalid");
  expect_refusal(conform(server.url()), "redirects elsewhere (307)");
  EXPECT_THAT(elsewhere.requests(), IsEmpty());
}

TEST_F(ServerSafety, WritesNothingToAServerThatIsNotS3) {
  const MockServer server([](const std::string& /*request*/) { return Response{200, "<html>"}; });
  expect_refusal(conform(server.url()), "with a body that is not S3's");
  EXPECT_THAT(server.requests(), ElementsAre(StartsWith("GET ")));
}

TEST_F(ServerSafety, ListsTheDifferencesOfAWrongServerAsPlainText) {
  const MockServer server([](const std::string& request) { return forgetful(request); });
  const Finished run = conform(server.url());
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out, AllOf(HasSubstr("differs in its last operation"),
                             HasSubstr("server: ok, ETag \\x1b[31m***"), Not(HasSubstr("\x1b"))));

  const Finished replay = program.run({"replay", shipped("zombie.json"), "--seed", "1",
                                       "--endpoint", server.url(), "--bucket", "mock"});
  EXPECT_EQ(replay.status, 3);
  EXPECT_THAT(replay.out, AllOf(HasSubstr("/_SUCCESS is not listed by the server"),
                                Not(HasSubstr(kAccessKey))));
}

TEST_F(ServerSafety, TouchesNothingOutsideItsPrefixIfTheServerIgnoresThat) {
  const MockServer server([](const std::string& request) {
    return forgetful(request,
                     "<Contents><Key>precious</Key><Size>1</Size></Contents>"
                     "<Upload><Key>precious</Key><UploadId>precious</UploadId></Upload>");
  });
  EXPECT_EQ(conform(server.url()).status, 1);
  EXPECT_THAT(server.requests(), Contains(StartsWith("POST /mock?delete=")));
  EXPECT_THAT(server.requests(),
              ::testing::Each(AllOf(HasSubstr("revenant-"), Not(HasSubstr("precious")))));
}

TEST_F(ServerSafety, TriesAgainAfterAServerErrorInTheStatusOrInTheBody) {
  const std::vector<Response> responses{{500, "<Error><Code>InternalError</Code></Error>"},
                                        {200, " \n<Error><Code>InternalError</Code></Error>"},
                                        {200, "<Error><Code>InvalidPart</Code></Error>"}};
  const MockServer server([&, next = std::size_t{0}](const std::string& /*request*/) mutable {
    return responses.at(next++ % responses.size());
  });
  namespace conformance = scenarios::conformance;
  conformance::SignedHttp http(conformance::Endpoint::parse(server.url(), "mock", "us-east-1"));
  const conformance::Answer answer =
      conformance::ask_server(http, {"POST", "key"}, "Result").answer;
  EXPECT_EQ(answer.error, sim::Error::invalid_part);
  EXPECT_TRUE(answer.retried);
  EXPECT_EQ(server.requests().size(), 3);
}

TEST_F(ServerSafety, SaysWhatToRemoveIfItCannotCleanUp) {
  const MockServer server([is_revoked = false](const std::string& request) mutable {
    if (is_revoked) return Response{403, "<Error><Code>AccessDenied</Code></Error>"};
    is_revoked = request.starts_with("PUT ");
    return forgetful(request);
  });
  expect_refusal(program.run({"replay", shipped("zombie.json"), "--seed", "1", "--endpoint",
                              server.url(), "--bucket", "mock"}),
                 "could not clean up, so remove revenant-");
}

}  // namespace
}  // namespace revenant::testing
