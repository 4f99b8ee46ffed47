#include <future>
#include <set>
#include <thread>

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "scenarios/programs/sandbox/descriptor.h"
#include "tests/programs/program_rig.h"

namespace revenant::testing {
namespace {

using namespace std::chrono_literals;

/// Stands for the world outside, on 127.0.0.2.
class Listener {
 public:
  Listener() {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {inet_addr("127.0.0.2")}};
    socklen_t size = sizeof address;
    auto* const any = reinterpret_cast<sockaddr*>(&address);
    EXPECT_EQ(bind(socket_.number(), any, size), 0);
    EXPECT_EQ(listen(socket_.number(), 8), 0);
    getsockname(socket_.number(), any, &size);
    port = std::to_string(ntohs(address.sin_port));
  }

  [[nodiscard]] bool was_called(int milliseconds = 0) const {
    pollfd call{socket_.number(), POLLIN, 0};
    return poll(&call, 1, milliseconds) > 0;
  }

  /// It takes its time, as a real service does.
  void greet(int callers) const {
    for (; callers > 0 && was_called(30'000); --callers) {
      const scenarios::Descriptor caller(accept(socket_.number(), nullptr, nullptr));
      std::this_thread::sleep_for(100ms);
      EXPECT_EQ(write(caller.number(), "hello", 5), 5);
    }
  }

  std::string port;

 private:
  scenarios::Descriptor socket_{socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
};

class ProgramSandbox : public ProgramRig {
 protected:
  [[nodiscard]] bool has_namespaces() const {
    return program.run_script({"env", "unshare", "-Ur", "-n", "true"}).status == 0;
  }

  Listener listener;
};

TEST_F(ProgramSandbox, OnlyTheSimulatorAnswers) {
  if (!has_namespaces()) GTEST_SKIP() << "this system forbids network namespaces";
  write_scenario({"reach.py", "socket", listener.port});
  EXPECT_THAT(replay().out, HasSubstr("the program has a network namespace"));
  EXPECT_THAT(notes(), Contains("socket ConnectionRefusedError"));
  EXPECT_FALSE(listener.was_called());
}

TEST_F(ProgramSandbox, WithoutNamespacesTheProxyRefusesAndReports) {
  write_scenario({"reach.py", "http", listener.port});
  const std::string run = REVENANT_PROGRAM " replay scenario.json --seed=1 --allow-command >report";
  const std::string forbid =
      "unshare -Ur sh -c 'echo 0 >/proc/sys/user/max_net_namespaces && " + run + "'";
  EXPECT_EQ(program.run_script({"env", "sh", "-c", has_namespaces() ? forbid : run}).status, 0);
  EXPECT_THAT(
      content_of(program.folder.path("report")),
      AllOf(HasSubstr("so only proxy variables keep the program from other hosts"),
            HasSubstr("tried to reach 127.0.0.2:" + listener.port + ", which was refused")));
  EXPECT_THAT(notes(), Contains("http 403"));
  EXPECT_FALSE(listener.was_called());
}

TEST_F(ProgramSandbox, OnTheHostsNetworkAServiceHasTimeToAnswer) {
  write_scenario({"reach.py", "socket", listener.port}, {{"committer", {{"network", "host"}}}});
  auto greeting = std::async(std::launch::async, [&] { listener.greet(2); });
  EXPECT_THAT(replay().out, HasSubstr("! the program can reach any host"));
  greeting.get();
  EXPECT_THAT(notes(), ElementsAre("create", "socket hello", "create", "socket hello"));
}

TEST_F(ProgramSandbox, ActorsShareAScratchFolderThatIsNewInEachRun) {
  write_scenario({"reach.py", "looks"}, {{"committer", {{"writers", 2}}}});
  ASSERT_EQ(replay().status, 0);
  std::multiset<std::string> folders;
  for (const std::string& line : notes()) {
    if (line == "create") continue;
    EXPECT_THAT(line, AllOf(StartsWith("writer-"), ::testing::EndsWith(" ['made-0']")));
    folders.insert(line.substr(9, line.rfind(' ') - 9));
  }
  ASSERT_EQ(folders.size(), 4);
  for (const std::string& folder : folders) {
    EXPECT_EQ(folders.count(folder), 2);
    EXPECT_FALSE(std::filesystem::exists(std::filesystem::path(folder).parent_path()));
  }
}

TEST_F(ProgramSandbox, ACommitToALocalFileIsInconclusive) {
  write_scenario({"reach.py", "scratch"});
  const Finished scratch = program.run({"run", "scenario.json", "--seeds=2", "--json"});
  EXPECT_EQ(scratch.status, 3);
  EXPECT_THAT(scratch.json()["inconclusive"].dump(),
              HasSubstr("commits to catalog in its scratch folder"));

  write_scenario({"reach.py", "marks"});
  EXPECT_THAT(program.run({"run", "scenario.json", "--seeds=2"}).out,
              HasSubstr("commits to write-1 in"));

  write_scenario({"reach.py", "folder"});
  const Finished folder = program.run({"run", "scenario.json", "--seeds=2"});
  EXPECT_EQ(folder.status, 3);
  EXPECT_THAT(folder.out, HasSubstr("/catalog, where no fault can strike"));
}

}  // namespace
}  // namespace revenant::testing
