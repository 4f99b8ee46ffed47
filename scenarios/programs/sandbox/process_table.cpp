#include "scenarios/programs/sandbox/process_table.h"

#include <array>
#include <charconv>
#include <cstdlib>

#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "scenarios/programs/sandbox/descriptor.h"

namespace revenant::scenarios {

// Streams would cost more than the kernel's work, and a run reads thousands of these.
std::string proc_file(pid_t process, const std::string& name) {
  const Descriptor file(
      open(fmt::format("/proc/{}/{}", process, name).c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t count = 0; (count = read(file.number(), block.data(), block.size())) > 0;)
    text.append(block.data(), static_cast<std::size_t>(count));
  return text;
}

std::vector<pid_t> threads_of(pid_t process) {
  std::vector<pid_t> threads;
  DIR* folder = opendir(fmt::format("/proc/{}/task", process).c_str());
  if (folder == nullptr) return threads;
  while (const dirent* entry = readdir(folder)) {
    if (const pid_t thread = std::atoi(entry->d_name)) threads.push_back(thread);
  }
  closedir(folder);
  return threads;
}

std::vector<pid_t> children_of(pid_t process, pid_t thread) {
  const std::string list = proc_file(process, fmt::format("task/{}/children", thread));
  std::vector<pid_t> children;
  for (const char* next = list.data(); next < list.data() + list.size(); ++next)
    next = std::from_chars(next, list.data() + list.size(), children.emplace_back()).ptr;
  return children;
}

pid_t newest_process_id() {
  const Descriptor file(open("/proc/sys/kernel/ns_last_pid", O_RDONLY | O_CLOEXEC));
  std::array<char, 16> digits{};
  return read(file.number(), digits.data(), digits.size() - 1) > 0 ? std::atoi(digits.data()) : 0;
}

bool is_descendant(pid_t process, pid_t ancestor) {
  const std::string fields = proc_file(process, "stat");
  const pid_t parent = fields.empty() ? 0 : std::atoi(&fields[fields.rfind(')') + 4]);
  return parent > 0 && (parent == ancestor || is_descendant(parent, ancestor));
}

std::optional<int> wait_status_of(pid_t process) {
  const std::string fields = proc_file(process, "stat");
  if (fields.empty()) return std::nullopt;
  return std::atoi(&fields[fields.rfind(' ')]);
}

}  // namespace revenant::scenarios
