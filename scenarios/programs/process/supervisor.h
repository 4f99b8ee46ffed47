#pragma once

#include <array>
#include <filesystem>
#include <vector>

#include <sys/types.h>

#include "scenarios/programs/process/launcher.h"

namespace revenant::scenarios {

/// What a supervisor needs to start a program.
struct SupervisorSetup {
  const Launcher& launcher;
  Launch launch;                 ///< The supervisor removes its folder in the end.
  std::array<int, 3> streams{};  ///< For standard input, output and error.
  int lifeline = -1;             ///< A socket.
};

/// Becomes the supervisor, in a process that was just forked. It starts the program as the leader
/// of a process group, and sends on the lifeline its id and later its wait status, each as an
/// `int`. When the other end closes, however that comes about, it kills all that the program has
/// started, daemons included.
[[noreturn]] void become_supervisor(const SupervisorSetup& setup) noexcept;

/// The folders in /proc of the threads of `process`.
[[nodiscard]] std::vector<std::filesystem::path> threads_of(pid_t process);

[[nodiscard]] std::vector<pid_t> children_of(pid_t process);

}  // namespace revenant::scenarios
