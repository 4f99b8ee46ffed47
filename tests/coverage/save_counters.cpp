// A sweep ends its workers with SIGKILL, which would lose their coverage counters. The linker sends
// those calls here, where they become a signal on which a worker saves its counters and exits.

#include <csignal>

#include <unistd.h>

extern "C" {
void save_counters() __asm__("__gcov_dump");
int real_kill(pid_t process, int signal) __asm__("__real_kill");
int wrapped_kill(pid_t process, int signal) __asm__("__wrap_kill");

int wrapped_kill(pid_t process, int signal) {
  return real_kill(process, signal == SIGKILL ? SIGUSR1 : signal);
}
}

namespace {

[[gnu::constructor]] void save_counters_on_signal() {
  std::signal(SIGUSR1, [](int) {
    save_counters();
    _exit(0);
  });
}

}  // namespace
