#include "tests/benchmarks/child_output.h"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "sim/kernel/check.h"

namespace revenant::benchmarks {

std::string output_of(Words command) {
  std::vector<char*> arguments(command.size() + 1);
  std::transform(command.begin(), command.end(), arguments.begin(),
                 [](std::string& word) { return word.data(); });
  std::array<int, 2> ends{};
  sim::check(pipe2(ends.data(), O_CLOEXEC) == 0, "a pipe opens");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child = -1;
  const int error =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  sim::check(error == 0, "the program starts");

  std::string output;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = read(ends[0], block.data(), block.size())) > 0;)
    output.append(block.data(), static_cast<std::size_t>(size));
  close(ends[0]);
  int status = -1;
  sim::check(waitpid(child, &status, 0) == child && status == 0, "the program succeeds");
  return output;
}

}  // namespace revenant::benchmarks
