#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>

#include <sys/types.h>

#include "scenarios/programs/sandbox/descriptor.h"

namespace revenant::scenarios {

/// A running process and its descendants, as the kernel shows them.
class ProcessTree {
 public:
  /// `root` must lead its process group. Throws `std::runtime_error` if the system refuses.
  explicit ProcessTree(pid_t root);

  [[nodiscard]] pid_t root() const { return root_; }

  /// Becomes readable when the root ends; -1 once `ending` has told of that.
  [[nodiscard]] int descriptor() const { return ending_ ? -1 : handle_.number(); }

  /// "exited with status 1" or "was killed by SIGSEGV", once the root has ended.
  [[nodiscard]] const std::optional<std::string>& ending();

  /// Whether no thread can run, and none has run while they were looked at.
  [[nodiscard]] bool is_idle();

  /// The same for a JVM on the real clock, which also must not be in the midst of a safepoint.
  [[nodiscard]] bool is_idle_jvm();

  /// Lists its processes and threads, as `is_idle` does. The next four go by that list.
  void scan();
  [[nodiscard]] std::size_t thread_count() const { return threads_.size(); }
  [[nodiscard]] bool is_asleep(pid_t thread);
  [[nodiscard]] std::chrono::nanoseconds cpu_time() const;

  /// Whether a process that runs a file not seen before has not loaded the library `name`.
  [[nodiscard]] bool has_newcomer_without(std::string_view name);

  /// Sends `signal` to the root's process group, unless the root has ended.
  void signal_group(int signal);

 private:
  /// Its line of /proc up to its state: "42 (python3) S". Empty if it has gone.
  [[nodiscard]] std::string status_of(pid_t process, pid_t thread);
  [[nodiscard]] bool can_run(pid_t process, pid_t thread);

  pid_t root_;
  Descriptor handle_;
  std::optional<std::string> ending_;
  std::vector<pid_t> processes_;
  std::map<pid_t, pid_t> threads_;     ///< With their processes.
  std::map<pid_t, pid_t> vm_threads_;  ///< For each process that is a JVM.
  pid_t newest_when_idle_ = 0;
  std::pair<pid_t, pid_t> last_running_{};  ///< A process and its thread.
  std::map<pid_t, Descriptor> status_files_;
  std::set<std::string> statuses_seen_;
};

}  // namespace revenant::scenarios
