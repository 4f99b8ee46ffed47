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
    std::string kind;  ///< "crash" or "hang".
    std::string message;
  };
  struct Response {
    std::string reply{};
    std::optional<Death> death{};
  };

  /// A child whose progress stands still for `patience` while it has a request is hung.
  ChildProcess(const Handler& handler, std::chrono::microseconds patience);
  ~ChildProcess();

  /// Starts a request, with `progress` as its first progress. Does not wait for the reply.
  void send(const std::string& request, std::uint64_t progress);

  /// The response, if it has come. After a death the child is gone.
  [[nodiscard]] std::optional<Response> collect();

  [[nodiscard]] std::uint64_t progress() const { return *progress_; }

  /// Waits briefly until one of `children` may have a response, or a signal arrives.
  static void await_any(std::span<ChildProcess* const> children);

 private:
  [[nodiscard]] bool has_stalled();
  int reap();

  std::chrono::microseconds patience_;
  Progress* progress_ = nullptr;
  int socket_ = -1;
  pid_t pid_ = -1;
  std::uint64_t progress_seen_ = 0;
  std::chrono::steady_clock::time_point last_look_;
  std::chrono::steady_clock::duration stalled_for_{};
};

/// Memory in which a child that is forked later can leave a message that outlives it.
class Testament : sim::Pinned {
 public:
  Testament();
  ~Testament();

  /// Replaces the message, unless the new one is too long.
  void write(const std::string& message);
  [[nodiscard]] std::string read() const;

 private:
  struct Page;
  Page* page_;
};

/// Runs `work` in a child and waits for it.
[[nodiscard]] ChildProcess::Response run_in_child(const std::function<std::string()>& work,
                                                  std::chrono::microseconds patience);

}  // namespace revenant::scenarios
