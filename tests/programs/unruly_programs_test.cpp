#include <csignal>
#include <deque>
#include <sstream>
#include <thread>

#include "tests/programs/program_rig.h"

namespace revenant::testing {
namespace {

class UnrulyPrograms : public ProgramRig {
 protected:
  /// Of the processes whose ids the script has noted.
  [[nodiscard]] std::size_t survivors() const {
    std::size_t count = 0;
    std::istringstream ids(content_of(program.folder.path("notes")));
    for (pid_t id = 0; ids >> id;) count += kill(id, 0) == 0 ? 1 : 0;
    return count;
  }

  static bool comes_true(const std::function<bool()>& condition) {
    for (int tries = 0; tries < 3000 && !condition(); ++tries) std::this_thread::sleep_for(10ms);
    return condition();
  }

  std::string refusal_of(const nlohmann::json& changes, const std::string& command = "run") {
    write_scenario({"unruly.py", "tells"}, changes);
    const Finished run = program.run({command, "scenario.json"});
    EXPECT_EQ(run.status, 2) << run.out;
    return run.err;
  }
};

TEST_F(UnrulyPrograms, AreReportedWithTheirStepAndStandardError) {
  for (const auto& [manner, words] : std::vector<std::pair<std::string, std::string>>{
           {"raises", "exited with status 1"},
           {"faults", "was killed by SIGSEGV"},
           {"chats", "loading..."},
           {"guesses", "did you mean \"committed\""},
           {"hangs", "hung, with no request or answer for 2s"}}) {
    write_scenario({"unruly.py", manner});
    const Finished run = program.run({"run", "scenario.json", "--jobs=1",
                                      manner == "hangs" ? "--hang-after=2s" : "--hang-after=1m"});
    EXPECT_EQ(run.status, 3) << run.out;
    EXPECT_THAT(run.out, AllOf(StartsWith("✗ 1 run got no verdict"),
                               HasSubstr("in the step write of writer-1"), HasSubstr(words),
                               HasSubstr("last words"), Not(HasSubstr("\x1b"))));
  }
  EXPECT_THAT(notes(), Not(IsEmpty()));
  EXPECT_EQ(survivors(), 0);
}

TEST_F(UnrulyPrograms, LeaveNoDaemonBehind) {
  write_scenario({"unruly.py", "spawns"});
  EXPECT_EQ(replay().status, 0);
  EXPECT_EQ(notes().size(), 2);
  EXPECT_EQ(survivors(), 0);
}

TEST_F(UnrulyPrograms, DieWithRevenantHoweverThatDies) {
  for (const int signal : {SIGKILL, SIGINT}) {
    write_scenario({"unruly.py", "hangs"});
    const pid_t revenant = program.start({"run", "scenario.json", "--seed=1"});
    EXPECT_TRUE(comes_true([&] { return survivors() == 2; }));
    kill(-revenant, signal);
    std::ignore = program.finish(revenant);
    EXPECT_TRUE(comes_true([&] { return survivors() == 0; }));
  }
}

TEST_F(UnrulyPrograms, GetNoShellAndNoneOfTheUsersCredentials) {
  std::deque<ScopedVariable> variables;
  for (const char* name :
       {"AWS_ACCESS_KEY_ID", "AWS_SESSION_TOKEN", "AWS_PROFILE", "AWS_ENDPOINT_URL_S3",
        "AWS_CONFIG_FILE", "AWS_CONTAINER_CREDENTIALS_FULL_URI", "GOOGLE_APPLICATION_CREDENTIALS",
        "AZURE_STORAGE_KEY", "http_proxy"})
    variables.emplace_back(name, "the user's own");
  write_scenario({"unruly.py", "tells", "$HOME; touch x", "*"});
  ASSERT_EQ(replay().status, 0);
  EXPECT_THAT(notes().at(0), Not(HasSubstr("the user's own")));
  const auto told = nlohmann::json::parse(notes().at(0));
  const auto& environment = told["environment"];
  EXPECT_EQ(told["arguments"], nlohmann::json({"$HOME; touch x", "*"}));
  EXPECT_THAT(told["start"]["endpoint"].get<std::string>(), StartsWith("http://127.0.0.1:"));
  EXPECT_EQ(environment["AWS_ENDPOINT_URL"], told["start"]["endpoint"]);
  EXPECT_EQ(environment["AWS_ACCESS_KEY_ID"], told["start"]["access_key_id"]);
  EXPECT_EQ(environment["AWS_ALLOW_HTTP"], "true");
  EXPECT_EQ(environment["AWS_EC2_METADATA_DISABLED"], "true");
  EXPECT_FALSE(std::filesystem::exists(environment["HOME"].get<std::string>()));
  EXPECT_NE(nlohmann::json::parse(notes().at(1))["start"]["access_key_id"],
            told["start"]["access_key_id"]);
}

TEST_F(UnrulyPrograms, AScenarioThatCannotWorkIsRefusedBeforeAnyStarts) {
  const auto of_committer = [&](const char* key, const nlohmann::json& value) {
    return refusal_of({{"committer", {{key, value}}}});
  };
  EXPECT_THAT(of_committer("command", "python3 writer.py"), HasSubstr("no shell splits it"));
  EXPECT_THAT(of_committer("command", {"no-such-program"}),
              HasSubstr("\"no-such-program\" on PATH"));
  EXPECT_THAT(of_committer("command", nullptr), HasSubstr("needs the key \"command\""));
  EXPECT_THAT(of_committer("directory", "nowhere"), HasSubstr("there is no directory"));
  EXPECT_THAT(of_committer("writers", 17), HasSubstr("from 1 to 16"));
  EXPECT_THAT(of_committer("random_parts", "(["), HasSubstr("regular expression"));
  EXPECT_THAT(refusal_of({{"store", "posix"}}), HasSubstr("reaches only"));
  EXPECT_THAT(refusal_of({{"store", "hdfs"}}), HasSubstr("only S3 can be frozen"));
  EXPECT_THAT(refusal_of({{"sql", "SELECT 1"}}), HasSubstr("runs no query"));
  EXPECT_THAT(refusal_of({{"check", "complete"}}), HasSubstr("commits-once"));
  EXPECT_THAT(refusal_of({{"faults", {{"kinds", "drop"}}}}), HasSubstr("no messages"));
  EXPECT_THAT(refusal_of(nlohmann::json::object(), "explain"), HasSubstr("no plan"));
  EXPECT_THAT(
      refusal_of(nlohmann::json::parse(R"({"committer": {"writers": null, "reader": "program"},
      "tables": {"t": {"columns": {"i": "bigint"}, "rows": [[1]]}}, "sql": "INSERT INTO t SELECT * FROM t"})")),
      HasSubstr("cannot read a program's own format"));
}

}  // namespace
}  // namespace revenant::testing
