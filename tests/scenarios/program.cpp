#include "tests/scenarios/program.h"

#include <fstream>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/kernel/check.h"

namespace revenant::testing {
namespace {

/// The CPU time of the workers of `process`, in clock ticks. Those that have ended count too, since
/// `explore` starts new ones for each wave.
long ticks_of_workers(pid_t process) {
  constexpr std::size_t kParent = 3;
  constexpr std::size_t kOwnTicks = 13;
  constexpr std::size_t kEndedChildrensTicks = 15;
  long ticks = 0;
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    std::ifstream file(entry.path() / "stat");
    const std::vector<std::string> stat{std::istream_iterator<std::string>(file), {}};
    if (stat.size() <= kEndedChildrensTicks) continue;
    if (stat[kParent] == std::to_string(process)) ticks += std::stol(stat[kOwnTicks]);
    if (entry.path().filename() == std::to_string(process))
      ticks += std::stol(stat[kEndedChildrensTicks]);
  }
  return ticks;
}

}  // namespace

void Program::await_progress(pid_t process) {
  for (int tries = 0; tries < 2000; ++tries) {
    if (ticks_of_workers(process) >= sysconf(_SC_CLK_TCK) / 4) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  ADD_FAILURE() << "the sweep never got under way, or is too short to interrupt";
}

pid_t Program::start(std::vector<std::string> words) const {
  words.insert(words.begin(), REVENANT_PROGRAM);
  return spawn(std::move(words));
}

Finished Program::run_script(std::vector<std::string> words) const {
  const ScopedVariable path("PATH", std::filesystem::path(REVENANT_PROGRAM).parent_path().string() +
                                        ':' + std::getenv("PATH"));
  return finish(spawn(std::move(words)));
}

pid_t Program::spawn(std::vector<std::string> words) const {
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.path("").c_str());
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "stdout", O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "stderr", O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  pid_t process = 0;
  const int error = posix_spawnp(&process, argv[0], &actions, &attributes, argv.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  sim::check(error == 0, "the program starts");
  return process;
}

Finished Program::finish(pid_t process) const {
  int status = 0;
  waitpid(process, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, content_of(folder.path("stdout")),
          content_of(folder.path("stderr"))};
}

}  // namespace revenant::testing
