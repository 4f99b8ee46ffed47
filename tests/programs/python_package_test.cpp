#include <csignal>
#include <set>
#include <sstream>

#include "tests/programs/program_rig.h"

namespace revenant::testing {
namespace {

using nlohmann::json;

class ForkServer : public ProgramRig {
 protected:
  /// A line that a writer of forking.py has noted.
  struct Writer {
    std::string start;
    pid_t process = 0;
    pid_t daemon = 0;
    std::string draw;
  };

  Finished sweep(const char* manner, std::vector<std::string> words = {"--seeds=4"},
                 const json& faults = "none") {
    write_scenario({"forking.py", manner}, {{"committer", {{"writers", 2}}}, {"faults", faults}});
    words.insert(words.begin(), {"run", "scenario.json"});
    return program.run(words);
  }

  [[nodiscard]] std::vector<Writer> writers() const {
    std::vector<Writer> all;
    for (const std::string& line : notes()) {
      if (!line.starts_with("writer ")) continue;
      Writer& writer = all.emplace_back();
      std::istringstream(line.substr(7)) >> writer.start >> writer.process >> writer.daemon >>
          writer.draw;
    }
    EXPECT_THAT(all, Not(IsEmpty()));
    return all;
  }

  [[nodiscard]] auto count_of(const char* start) const {
    return std::ranges::count_if(notes(),
                                 [&](const std::string& line) { return line.starts_with(start); });
  }
};

TEST_F(ForkServer, OneServesAllWorkersAndTheTableIsCreatedOnce) {
  const Finished run = sweep("steady", {"--seeds=4", "--jobs=2"});
  EXPECT_EQ(run.status, 0) << run.out;
  EXPECT_EQ(count_of("server "), 1);
  EXPECT_EQ(count_of("create"), 1);
  std::set<std::string> draws;
  for (const Writer& writer : writers()) {
    EXPECT_EQ(writer.start, "forked");
    EXPECT_NE(kill(writer.process, 0), 0);
    EXPECT_NE(kill(writer.daemon, 0), 0);
    draws.insert(writer.draw);
  }
  EXPECT_EQ(draws.size(), 8);
}

TEST_F(ForkServer, DoesNotChangeTheDigest) {
  const json faults{{"kinds", {"lost-reply", "pause", "crash"}}};
  const auto digest_of = [&](const char* manner, const char* jobs) {
    return sweep(manner, {"--seeds=6", "--json", jobs}, faults).json().at("digest");
  };
  const json forked = digest_of("steady", "--jobs=1");
  EXPECT_EQ(digest_of("steady", "--jobs=2"), forked);
  EXPECT_EQ(digest_of("declines", "--jobs=2"), forked);
  EXPECT_EQ(writers().front().start, "fresh");
}

TEST_F(ForkServer, IsNotUsedIfEveryActorWouldHaveTheSameId) {
  EXPECT_THAT(sweep("draws", {"--seeds=2"}).out, HasSubstr("draws a random id while it loads"));
  const auto all = writers();
  EXPECT_EQ(all.at(0).start, "fresh");
  EXPECT_NE(all.at(0).draw.substr(0, 36), all.at(1).draw.substr(0, 36));
}

TEST_F(ForkServer, TroubleIsToldWithItsCauseAndTheWayOut) {
  const Finished server = sweep("breaks", {"--seeds=4", "--jobs=1"});
  EXPECT_EQ(server.status, 3);
  EXPECT_THAT(server.out, AllOf(StartsWith("✗ 1 run got no verdict"),
                                HasSubstr("fork server exited with status 1"),
                                HasSubstr("cold feet"), HasSubstr("forks = False")));
  EXPECT_THAT(sweep("raises", {"--seeds=4", "--jobs=1"}).out,
              AllOf(HasSubstr("the program exited with status 1"), HasSubstr("no such luck")));
  for (const Writer& writer : writers()) EXPECT_NE(kill(writer.daemon, 0), 0);
}

TEST_F(ForkServer, NearlyEverySeedHasAFaultOfTheKindsThatAreNamed) {
  const json found = sweep("steady", {"--seeds=40", "--json"}, {{"kinds", {"lost-reply"}}}).json();
  EXPECT_GE(found["faults"]["lost-reply"], 38);
}

using PythonPackageSweeps = SdkRig;

TEST_F(PythonPackageSweeps, HoldsFailsAPytestWithTheStory) {
  write_scenario({"forking.py", "denies"});
  program.folder.write("test_writer.py", R"(
import revenant

def test_calm():
    assert revenant.holds("scenario.json", seeds=2)

def test_lost_replies():
    assert revenant.holds("scenario.json", explore=1, settings={"faults": {"kinds": ["lost-reply"]}})

def test_nothing_strikes():
    assert revenant.holds("scenario.json", seeds=2, settings={"faults": {"kinds": ["partial-delete"]}})
)");
  const ScopedVariable command("REVENANT", REVENANT_PROGRAM);
  const ScopedVariable path("PYTHONPATH", source_path("scenarios/programs/python"));
  const Finished run = program.run_script({"env", "python3", "-B", "-m", "pytest", "-q"});
  EXPECT_EQ(run.status, 1);
  EXPECT_THAT(run.out,
              AllOf(HasSubstr("2 failed, 1 passed"), HasSubstr("write-1 was reported as failed"),
                    HasSubstr("FAULT the reply to"), HasSubstr("inconclusive")));
}

}  // namespace
}  // namespace revenant::testing
