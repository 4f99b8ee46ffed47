#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include <sys/types.h>

#include "sim/kernel/pinned.h"

namespace revenant::scenarios {

/// A forked copy of this process that runs the code under test, so that a crash or an endless
/// loop there is something to report. It never outlives its parent.
class ChildProcess : sim::Pinned {
 public:
  /// Where the child says which run it is in. The parent can read it after the child's death.
  using Progress = std::atomic<std::uint64_t>;
  using Handler = std::function<std::string(const std::string& request, Progress& progress)>;

  /// How a request ended, if not with a reply.
  struct Death {
    std::string kind;  ///< "crash", "hang" or "limit".
    std::string message;
  };
  struct Response {
    std::string reply{};
    std::optional<Death> death{};
  };

  /// A child whose progress stands still for `hang_after` while it has a request is hung.
  ChildProcess(const Handler& handler, std::chrono::microseconds hang_after);
  ~ChildProcess();

  /// Starts a request, with `progress` as its first progress. Does not wait for the reply.
  void send(const std::string& request, std::uint64_t progress);

  /// The response, if it has come. After a death the child is gone.
  [[nodiscard]] std::optional<Response> collect();

  [[nodiscard]] std::uint64_t progress() const { return shared_->progress; }

  /// Waits briefly until one of `children` may have a response, or a signal arrives.
  static void await_any(std::span<ChildProcess* const> children);

  /// In a child that waits for a process of its own, and times that itself: it has not stalled.
  static void show_life();

  /// The time limit that this process's parent has with it, if it is such a child.
  [[nodiscard]] static std::optional<std::chrono::microseconds> own_hang_after();

 private:
  struct Shared {
    Progress progress;
    std::atomic<std::uint64_t> signs_of_life;
    std::atomic<bool> is_out_of_memory;
  };

  /// In a child, its copy of the object that forked it.
  static inline ChildProcess* self = nullptr;

  [[nodiscard]] bool has_stalled();
  [[nodiscard]] Death cause_of_death();
  int reap();

  std::chrono::microseconds hang_after_;
  std::uint64_t oom_kills_before_;
  Shared* shared_ = nullptr;
  int socket_ = -1;
  pid_t pid_ = -1;
  std::uint64_t steps_seen_ = 0;
  std::chrono::steady_clock::time_point last_look_;
  std::chrono::steady_clock::duration stalled_for_{};
};

/// Memory in which a child that is forked later can leave a message that outlives it.
class SharedMessage : sim::Pinned {
 public:
  SharedMessage();
  ~SharedMessage();

  /// Replaces the message, unless the new one is too long.
  void write(const std::string& message);
  [[nodiscard]] std::string read() const;

 private:
  struct Page;
  Page* page_;
};

/// "exited with status 1" or "was killed by SIGSEGV".
[[nodiscard]] std::string describe_wait_status(int status);

/// Runs `work` in a child and waits for it.
[[nodiscard]] ChildProcess::Response run_in_child(const std::function<std::string()>& work,
                                                  std::chrono::microseconds hang_after);

}  // namespace revenant::scenarios
