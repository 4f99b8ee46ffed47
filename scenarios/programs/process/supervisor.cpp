#include "scenarios/programs/process/supervisor.h"

#include <csignal>
#include <cstdio>
#include <fstream>

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace revenant::scenarios {
namespace {

constexpr int kLifeline = 3;

/// Leaves open only the streams and the lifeline, as descriptors 0 to 3.
void keep_only_own_descriptors(const SupervisorSetup& setup) {
  std::array kept{setup.streams[0], setup.streams[1], setup.streams[2], setup.lifeline};
  for (int& descriptor : kept) descriptor = fcntl(descriptor, F_DUPFD, kLifeline + 1);
  for (int number = 0; number <= kLifeline; ++number)
    dup2(kept.at(static_cast<std::size_t>(number)), number);
  closefrom(kLifeline + 1);
}

[[noreturn]] void become_program(const SupervisorSetup& setup) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  close(kLifeline);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  setup.launcher.become_program(setup.launch);
  _exit(127);
}

void tell_parent(int number) { send(kLifeline, &number, sizeof number, MSG_NOSIGNAL); }

void watch_until_released(pid_t program, const sigset_t& endings) {
  std::array<pollfd, 2> sources{
      {{kLifeline, POLLIN, 0}, {signalfd(-1, &endings, SFD_NONBLOCK), POLLIN, 0}}};
  while (sources[0].revents == 0) {
    signalfd_siginfo notice{};
    while (read(sources[1].fd, &notice, sizeof notice) > 0) {
    }
    int status = 0;
    for (pid_t ended = 0; (ended = waitpid(-1, &status, WNOHANG)) > 0;) {
      if (ended == program) tell_parent(status);
    }
    poll(sources.data(), sources.size(), -1);
  }
}

}  // namespace

// As a subreaper it inherits each orphan, so killing its children until none is left kills all.
void become_supervisor(const SupervisorSetup& setup) noexcept {
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  keep_only_own_descriptors(setup);
  sigset_t blocked;
  sigfillset(&blocked);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t program = fork();
  if (program == 0) become_program(setup);
  if (program > 0) {
    setpgid(program, program);
    tell_parent(program);
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGCHLD);
    watch_until_released(program, endings);
  }
  do {
    for (const pid_t child : children_of(getpid())) kill(child, SIGKILL);
  } while (wait(nullptr) > 0);
  std::error_code ignored;
  std::filesystem::remove_all(setup.launch.home, ignored);
  _exit(0);
}

std::vector<std::filesystem::path> threads_of(pid_t process) {
  std::vector<std::filesystem::path> threads;
  std::error_code gone;
  for (std::filesystem::directory_iterator
           thread("/proc/" + std::to_string(process) + "/task", gone),
       end;
       !gone && thread != end; thread.increment(gone))
    threads.push_back(thread->path());
  return threads;
}

std::vector<pid_t> children_of(pid_t process) {
  std::vector<pid_t> children;
  for (const std::filesystem::path& thread : threads_of(process)) {
    std::ifstream list(thread / "children");
    for (pid_t child = 0; list >> child;) children.push_back(child);
  }
  return children;
}

}  // namespace revenant::scenarios
