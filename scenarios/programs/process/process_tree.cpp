#include "scenarios/programs/process/process_tree.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <ctime>

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include "scenarios/programs/sandbox/process_table.h"
#include "scenarios/runner/child_process.h"

namespace revenant::scenarios {

ProcessTree::ProcessTree(pid_t root)
    : root_(root), handle_(Descriptor::of_process(root)), processes_{root} {
  if (!handle_ && errno == ESRCH) ending_ = "ended at once";
  need(handle_ || ending_, "cannot watch the program's process, which needs Linux 5.3");
}

const std::optional<std::string>& ProcessTree::ending() {
  if (pollfd watch{descriptor(), POLLIN, 0}; poll(&watch, 1, 0) > 0) {
    const auto status = wait_status_of(root_);
    ending_ = status ? describe_wait_status(*status) : "ended";
  }
  return ending_;
}

// One thread may wake another that was already looked at, and fall asleep before its own turn. Its
// CPU time then shows that.
bool ProcessTree::is_idle() {
  if (last_running_.second != 0 && can_run(last_running_.first, last_running_.second)) return false;
  last_running_ = {};
  const auto before = cpu_time();
  const pid_t newest = newest_process_id();
  const auto are_all_asleep = [this] {
    return std::ranges::none_of(threads_,
                                [&](const auto& each) { return can_run(each.second, each.first); });
  };
  if (!are_all_asleep()) return false;
  // Listing them costs the most, and is needless if the system has started no thread since.
  if (newest == 0 || newest != newest_when_idle_) scan();
  if (!are_all_asleep() || cpu_time() != before) return false;
  newest_when_idle_ = newest;
  return true;
}

// While a JVM stops its threads, as for a collection, its "VM Thread" sleeps for up to a
// millisecond between looks at them, so all can be asleep with work left. Otherwise it waits on a
// futex.
bool ProcessTree::is_idle_jvm() {
  const auto before = cpu_time();
  const auto is_at_safepoint = [this](const auto& vm) {
    return proc_file(vm.first, fmt::format("task/{}/wchan", vm.second)).ends_with("nanosleep") ||
           can_run(vm.first, vm.second);
  };
  return is_idle() && std::ranges::none_of(vm_threads_, is_at_safepoint) && cpu_time() == before;
}

void ProcessTree::scan() {
  processes_ = {root_};
  threads_.clear();
  for (std::size_t i = 0; i < processes_.size(); ++i) {
    const pid_t process = processes_[i];
    for (const pid_t thread : threads_of(process)) {
      threads_[thread] = process;
      for (const pid_t child : children_of(process, thread)) processes_.push_back(child);
    }
  }
  std::erase_if(status_files_, [&](const auto& each) { return !threads_.contains(each.first); });
}

bool ProcessTree::is_asleep(pid_t thread) {
  const auto found = threads_.find(thread);
  if (found == threads_.end()) return false;
  const std::string status = status_of(found->second, thread);
  return status.ends_with('S') || status.ends_with('T');
}

std::chrono::nanoseconds ProcessTree::cpu_time() const {
  std::chrono::nanoseconds total{};
  for (const pid_t process : processes_) {
    clockid_t clock{};
    if (timespec used{};
        clock_getcpuclockid(process, &clock) == 0 && clock_gettime(clock, &used) == 0)
      total += std::chrono::seconds(used.tv_sec) + std::chrono::nanoseconds(used.tv_nsec);
  }
  return total;
}

// The name in a process's status changes when it executes a file. One that runs may still be
// loading, and one that has ended maps nothing.
bool ProcessTree::has_newcomer_without(std::string_view name) {
  return std::ranges::any_of(processes_, [&](pid_t process) {
    const std::string status = status_of(process, process);
    if (!status.ends_with('S') || !statuses_seen_.insert(status).second) return false;
    const std::string maps = proc_file(process, "maps");
    return !maps.empty() && maps.find(name) == std::string::npos;
  });
}

void ProcessTree::signal_group(int signal) {
  if (!ending()) kill(-root_, signal);
}

// The files stay open while there are few, since opening one costs more than reading it.
std::string ProcessTree::status_of(pid_t process, pid_t thread) {
  constexpr std::size_t kMostKeptOpen = 32;
  Descriptor passing;
  Descriptor& file = status_files_.size() < kMostKeptOpen || status_files_.contains(thread)
                         ? status_files_[thread]
                         : passing;
  if (!file)
    file = Descriptor(
        open(fmt::format("/proc/{}/task/{}/stat", process, thread).c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, 64> start{};
  const ssize_t count = pread(file.number(), start.data(), start.size(), 0);
  const std::string line(start.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  return line.empty() ? line : line.substr(0, line.rfind(')') + 3);
}

bool ProcessTree::can_run(pid_t process, pid_t thread) {
  const std::string status = status_of(process, thread);
  if (status.find("(VM Thread)") != std::string::npos) vm_threads_[process] = thread;
  if (!status.ends_with('R') && !status.ends_with('D')) return false;
  last_running_ = {process, thread};
  return true;
}

}  // namespace revenant::scenarios
