#include "scenarios/programs/sandbox/network_namespace.h"

#include <cstring>
#include <fstream>

#include <fmt/core.h>
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scenarios/programs/sandbox/descriptor.h"

namespace revenant::scenarios {
namespace {

bool write_own_setting(const std::string& name, const std::string& text) {
  return static_cast<bool>(std::ofstream("/proc/self/" + name) << text << std::flush);
}

bool enter_user_namespace() {
  const std::string user = fmt::format("{0} {0} 1", geteuid());
  const std::string group = fmt::format("{0} {0} 1", getegid());
  return unshare(CLONE_NEWUSER | CLONE_NEWNET) == 0 && write_own_setting("setgroups", "deny") &&
         write_own_setting("uid_map", user) && write_own_setting("gid_map", group);
}

// Root needs no user namespace, and in one would lose its rights to other users' files.
bool enter_namespace() {
  if (unshare(CLONE_NEWNET) != 0 && !enter_user_namespace()) return false;
  ifreq loopback{};
  std::strcpy(loopback.ifr_name, "lo");
  loopback.ifr_flags = IFF_UP;
  const Descriptor control(socket(AF_INET, SOCK_DGRAM, 0));
  return ioctl(control.number(), SIOCSIFFLAGS, &loopback) == 0;
}

}  // namespace

// Some systems allow the namespace and forbid its set-up, and there is no way back. So a child
// tries first.
std::string isolate_network() {
  const pid_t trial = fork();
  if (trial == 0) _exit(enter_namespace() ? 0 : errno);
  int status = 0;
  if (trial > 0 && waitpid(trial, &status, 0) == trial && status == 0 && enter_namespace())
    return "";
  return std::strerror(status == 0 ? errno : WEXITSTATUS(status));
}

}  // namespace revenant::scenarios
