#include "tests/support/background_process.h"

#include <stdexcept>

#include <fcntl.h>
#include <grp.h>
#include <sys/prctl.h>
#include <unistd.h>

namespace revenant::testing {

pid_t start_in_background(const ScratchFolder& folder, std::vector<std::string> words,
                          BackgroundOptions options) {
  const std::vector<char*> arguments = exec_array(words);
  const std::vector<char*> environment = exec_array(options.environment);
  const pid_t child = fork();
  if (child < 0) throw std::runtime_error("cannot start a process");
  if (child > 0) return child;
  const int log = open(folder.path("log").c_str(), O_WRONLY | O_APPEND);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  const passwd* user = options.user;
  const bool is_unprivileged =
      user == nullptr ||
      (setgroups(0, nullptr) == 0 && setgid(user->pw_gid) == 0 && setuid(user->pw_uid) == 0);
  // A change of user clears this, so it comes after.
  prctl(PR_SET_PDEATHSIG, options.last_signal);
  if (is_unprivileged && chdir(folder.path("").c_str()) == 0)
    execvpe(arguments[0], arguments.data(),
            options.environment.empty() ? environ : environment.data());
  perror(arguments[0]);
  _exit(127);
}

std::vector<char*> exec_array(std::vector<std::string>& words) {
  std::vector<char*> array;
  array.reserve(words.size() + 1);
  for (std::string& word : words) array.push_back(word.data());
  array.push_back(nullptr);
  return array;
}

}  // namespace revenant::testing
