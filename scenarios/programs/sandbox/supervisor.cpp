#include "scenarios/programs/sandbox/supervisor.h"

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <list>
#include <span>

#include <fcntl.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "scenarios/programs/sandbox/network_namespace.h"
#include "scenarios/programs/sandbox/process_table.h"

namespace revenant::scenarios {
namespace {

struct Charge {
  Descriptor socket;  ///< Empty once it is kept.
  std::filesystem::path folder;
  pid_t process = 0;
  Descriptor handle{};  ///< Unlike the id, it cannot come to mean another process.
};

std::vector<char*> pointers_to(std::span<std::string> texts) {
  std::vector<char*> pointers;
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

// As a subreaper it keeps its daemons among its descendants. Fixed addresses keep the order of
// whatever it hashes by address.
[[noreturn]] void become_program(const std::filesystem::path& folder,
                                 std::vector<std::string> words) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  personality(ADDR_NO_RANDOMIZE);
  for (std::size_t i = 0; i < kStreamNames.size(); ++i)
    dup2(open((folder / kStreamNames.at(i)).c_str(), O_RDWR), static_cast<int>(i));
  closefrom(kStreamNames.size());
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  const auto rest = std::span(words).subspan(4);
  const std::size_t count = std::stoul(words[3]);
  if (chdir(words[1].c_str()) == 0)
    execve(words[2].c_str(), pointers_to(rest.first(count)).data(),
           pointers_to(rest.subspan(count)).data());
  std::perror(("cannot start " + words[2]).c_str());
  _exit(127);
}

Packet listening_socket() {
  Descriptor listener(socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  if (bind(listener.number(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 ||
      listen(listener.number(), SOMAXCONN) != 0)
    return {{std::strerror(errno)}};
  return {{""}, std::move(listener)};
}

class Supervisor {
 public:
  void serve(const Descriptor& lifeline) {
    for (;;) {
      std::vector<pollfd> sockets{{lifeline.number(), POLLIN, 0}};
      for (const Charge& charge : charges_) sockets.push_back({charge.socket.number(), POLLIN, 0});
      poll(sockets.data(), sockets.size(), -1);
      auto socket = sockets.begin();
      for (auto charge = charges_.begin(); charge != charges_.end();)
        charge = (++socket)->revents == 0 || obey(*charge) ? std::next(charge) : release(charge);
      if (sockets.front().revents == 0) continue;
      Packet packet = Packet::receive_on(lifeline);
      if (packet.words.empty()) break;
      charges_.push_back({std::move(packet.file), packet.words[0]});
    }
    charges_.clear();
    kill_orphans();
  }

 private:
  /// Returns false if its socket has closed.
  static bool obey(Charge& charge) {
    namespace request = supervisor_request;
    const std::vector<std::string> words = Packet::receive_on(charge.socket).words;
    if (words.empty()) return false;
    if (words[0] == request::kListen) listening_socket().send_on(charge.socket);
    if (words[0] == request::kKeep) charge.socket = Descriptor();
    if (words[0] != request::kExecute && words[0] != request::kAdopt) return true;
    charge.process = words[0] == request::kAdopt ? std::stoi(words[1]) : fork();
    if (charge.process == 0) become_program(charge.folder, words);
    charge.handle = Descriptor::of_process(charge.process);
    Packet{{std::to_string(charge.process)}}.send_on(charge.socket);
    return true;
  }

  // Its socket closes last, which tells the owner that all is gone.
  std::list<Charge>::iterator release(std::list<Charge>::iterator charge) {
    if (charge->handle) {
      syscall(SYS_pidfd_send_signal, charge->handle.number(), SIGKILL, nullptr, 0);
      pollfd ending{charge->handle.number(), POLLIN, 0};
      poll(&ending, 1, -1);
      charge->process = 0;
      kill_orphans();
    }
    std::error_code ignored;
    std::filesystem::remove_all(charge->folder, ignored);
    return charges_.erase(charge);
  }

  // As a subreaper it inherits each orphan, so killing its children until none is left kills all.
  void kill_orphans() const {
    for (bool has_killed = true; std::exchange(has_killed, false);) {
      for (const pid_t child : children_of(getpid(), getpid())) {
        if (std::ranges::count(charges_, child, &Charge::process) > 0) continue;
        kill(child, SIGKILL);
        has_killed = waitpid(child, nullptr, 0) == child;
      }
    }
  }

  std::list<Charge> charges_;
};

}  // namespace

void become_supervisor(Descriptor lifeline, const std::filesystem::path& root,
                       bool isolates_network) noexcept {
  setsid();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  sigset_t blocked;
  sigfillset(&blocked);
  sigprocmask(SIG_SETMASK, &blocked, nullptr);
  std::signal(SIGCHLD, SIG_DFL);
  // Whoever reads our output must not wait for this process too.
  constexpr int kFirstFree = 3;
  const Descriptor own(dup2(lifeline.release(), kFirstFree));
  closefrom(kFirstFree + 1);
  for (int stream = 0; stream < kFirstFree; ++stream) {
    close(stream);
    open("/dev/null", O_RDWR);
  }
  Packet{{isolates_network ? isolate_network() : ""}}.send_on(own);
  Supervisor().serve(own);
  std::error_code ignored;
  std::filesystem::remove_all(root, ignored);
  _exit(0);
}

}  // namespace revenant::scenarios
