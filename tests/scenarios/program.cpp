#include "tests/scenarios/program.h"

#include <fstream>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/kernel/check.h"

namespace revenant::testing {
namespace {

/// Whether `process` has a worker that has used a quarter of a second of CPU.
bool is_well_under_way(pid_t process) {
  for (const auto& entry : std::filesystem::directory_iterator("/proc")) {
    std::ifstream file(entry.path() / "stat");
    const std::vector<std::string> stat{std::istream_iterator<std::string>(file), {}};
    const bool is_worker = stat.size() > 13 && stat[3] == std::to_string(process);
    if (is_worker && std::stol(stat[13]) >= sysconf(_SC_CLK_TCK) / 4) return true;
  }
  return false;
}

}  // namespace

void Program::await_progress(pid_t process) {
  for (int tries = 0; tries < 2000 && !is_well_under_way(process); ++tries)
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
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
