#pragma once

#include <optional>
#include <string>
#include <vector>

#include <sys/types.h>

/// What /proc says of other processes. One that has gone has no threads, children or text.
namespace revenant::scenarios {

/// The whole of the file `name` in the folder of `process`.
[[nodiscard]] std::string proc_file(pid_t process, const std::string& name);

[[nodiscard]] std::vector<pid_t> threads_of(pid_t process);
[[nodiscard]] std::vector<pid_t> children_of(pid_t process, pid_t thread);

/// Of any process or thread in the system; zero if it cannot be told.
[[nodiscard]] pid_t newest_process_id();

[[nodiscard]] bool is_descendant(pid_t process, pid_t ancestor);

/// As `waitpid` would give it, for a process that has ended and is not reaped yet.
[[nodiscard]] std::optional<int> wait_status_of(pid_t process);

}  // namespace revenant::scenarios
