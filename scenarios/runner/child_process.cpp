#include "scenarios/runner/child_process.h"

#include <array>
#include <bit>
#include <csignal>
#include <cstring>
#include <new>
#include <system_error>
#include <vector>

#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "faults/workload/verdict.h"
#include "scenarios/runner/out_of_memory.h"
#include "sim/kernel/time.h"

namespace revenant::scenarios {
namespace {

constexpr int kPollMilliseconds = 50;

void require(bool succeeded, const char* action) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), action);
}

void* share_memory(std::size_t bytes) {
  void* const shared =
      mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  require(shared != MAP_FAILED, "cannot share memory with a worker process");
  return shared;
}

/// Calls `step(done)` until it has moved `size` bytes. False if the other end is gone.
template <class Step>
bool move_all(std::size_t size, const Step& step) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t moved = step(done);
    if (moved == 0 || (moved < 0 && errno != EINTR)) return false;
    if (moved > 0) done += static_cast<std::size_t>(moved);
  }
  return true;
}

bool write_frame(int socket, const std::string& message) {
  const auto size = std::bit_cast<std::array<char, sizeof(std::size_t)>>(message.size());
  const std::string frame = std::string(size.begin(), size.end()) + message;
  return move_all(frame.size(), [&](std::size_t done) {
    return ::send(socket, &frame[done], frame.size() - done, MSG_NOSIGNAL);
  });
}

std::optional<std::string> read_frame(int socket) {
  const auto read_into = [&](auto& bytes) {
    return move_all(bytes.size(), [&](std::size_t done) {
      return read(socket, &bytes[done], bytes.size() - done);
    });
  };
  std::array<char, sizeof(std::size_t)> size{};
  if (!read_into(size)) return std::nullopt;
  std::string message(std::bit_cast<std::size_t>(size), '\0');
  if (!read_into(message)) return std::nullopt;
  return message;
}

// Ctrl-C reaches the whole process group, and the parent decides what becomes of the children.
// What the code under test prints goes to standard error, since standard output may be JSON.
[[noreturn]] void serve(int socket, pid_t parent, const ChildProcess::Handler& handler,
                        ChildProcess::Progress& progress) noexcept {
  std::signal(SIGINT, SIG_IGN);
  std::signal(SIGTERM, SIG_IGN);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  while (getppid() == parent) {
    const auto request = read_frame(socket);
    if (!request || !write_frame(socket, handler(*request, progress))) break;
  }
  _exit(0);
}

}  // namespace

ChildProcess::ChildProcess(const Handler& handler, std::chrono::microseconds hang_after)
    : hang_after_(hang_after), oom_kills_before_(oom_kills()) {
  shared_ = new (share_memory(sizeof(Shared))) Shared{};
  std::array<int, 2> ends{};
  require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0,
          "cannot connect to a worker process");
  const pid_t parent = getpid();
  std::fflush(nullptr);
  pid_ = fork();
  require(pid_ >= 0, "cannot start a worker process");
  close(ends.at(pid_ == 0 ? 0 : 1));
  if (pid_ == 0) {
    self = this;
    std::set_new_handler([] {
      self->shared_->is_out_of_memory = true;
      _exit(1);
    });
    serve(ends[1], parent, handler, shared_->progress);
  }
  socket_ = ends[0];
}

ChildProcess::~ChildProcess() {
  reap();
  close(socket_);
  munmap(shared_, sizeof(Shared));
}

// If the child is gone, `collect` finds that out.
void ChildProcess::send(const std::string& request, std::uint64_t progress) {
  shared_->progress = progress;
  last_look_ = std::chrono::steady_clock::now();
  stalled_for_ = {};
  write_frame(socket_, request);
}

std::optional<ChildProcess::Response> ChildProcess::collect() {
  pollfd waiting{socket_, POLLIN, 0};
  if (poll(&waiting, 1, 0) <= 0) {
    if (!has_stalled()) return std::nullopt;
    reap();
    return Response{
        .death = Death{"hang",
                       fmt::format("the run had not ended after {} of real time (see --hang-after)",
                                   sim::format_duration(hang_after_))}};
  }
  if (auto reply = read_frame(socket_)) return Response{std::move(*reply)};
  return Response{.death = cause_of_death()};
}

ChildProcess::Death ChildProcess::cause_of_death() {
  const int status = reap();
  const bool was_killed = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
  if (shared_->is_out_of_memory || (was_killed && oom_kills() > oom_kills_before_))
    return {std::string(faults::Symptom::kLimit), std::string(kOutOfMemory)};

  return {"crash", "its process " + describe_wait_status(status)};
}

void ChildProcess::await_any(std::span<ChildProcess* const> children) {
  std::vector<pollfd> sockets;
  for (const ChildProcess* child : children) sockets.push_back({child->socket_, POLLIN, 0});
  poll(sockets.data(), sockets.size(), kPollMilliseconds);
}

void ChildProcess::show_life() {
  if (self != nullptr) ++self->shared_->signs_of_life;
}

std::optional<std::chrono::microseconds> ChildProcess::own_hang_after() {
  return self == nullptr ? std::nullopt : std::optional(self->hang_after_);
}

// A long gap between two looks means that the parent was suspended, and the child with it.
bool ChildProcess::has_stalled() {
  const auto now = std::chrono::steady_clock::now();
  stalled_for_ += std::min<std::chrono::steady_clock::duration>(
      now - std::exchange(last_look_, now), std::chrono::seconds(1));
  const std::uint64_t steps = progress() + shared_->signs_of_life;
  if (std::exchange(steps_seen_, steps) != steps) stalled_for_ = {};
  return stalled_for_ > hang_after_;
}

int ChildProcess::reap() {
  int status = 0;
  if (pid_ <= 0) return status;
  kill(pid_, SIGKILL);
  while (waitpid(pid_, &status, 0) < 0 && errno == EINTR) {
  }
  pid_ = -1;
  return status;
}

struct SharedMessage::Page {
  std::size_t size;
  std::array<char, std::size_t{16} << 20U> bytes;
};

SharedMessage::SharedMessage() : page_(static_cast<Page*>(share_memory(sizeof(Page)))) {}

SharedMessage::~SharedMessage() { munmap(page_, sizeof(Page)); }

void SharedMessage::write(const std::string& message) {
  if (message.size() <= page_->bytes.size())
    page_->size = message.copy(page_->bytes.data(), message.size());
}

std::string SharedMessage::read() const { return {page_->bytes.data(), page_->size}; }

std::string describe_wait_status(int status) {
  if (!WIFSIGNALED(status)) return fmt::format("exited with status {}", WEXITSTATUS(status));
  const char* name = sigabbrev_np(WTERMSIG(status));
  return fmt::format("was killed by SIG{}", name == nullptr ? "NAL" : name);
}

ChildProcess::Response run_in_child(const std::function<std::string()>& work,
                                    std::chrono::microseconds hang_after) {
  ChildProcess child(
      [&](const std::string& /*request*/, ChildProcess::Progress& /*progress*/) { return work(); },
      hang_after);
  child.send("", 0);
  for (;;) {
    ChildProcess::await_any(std::array{&child});
    if (auto response = child.collect()) return std::move(*response);
  }
}

}  // namespace revenant::scenarios
