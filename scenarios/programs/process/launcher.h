#pragma once

#include "scenarios/programs/process/program_spec.h"

namespace revenant::scenarios {

/// A way to start a process of a program, with the FIFOs of `place` as its streams. `variables` are
/// the "NAME=VALUE" entries that are its own. It returns the process's id, and may throw
/// `ProgramTrouble`.
using Launcher = pid_t (*)(const ProgramSpec& program, const Supervised& place,
                           const std::vector<std::string>& variables);

/// Executes the program's command, which no shell sees. Of our own variables, the program gets only
/// those that find interpreters and libraries.
pid_t execute_command(const ProgramSpec& program, const Supervised& place,
                      const std::vector<std::string>& variables);

/// Text that nobody can guess. It starts with a letter, as a user name must.
[[nodiscard]] std::string fresh_key();

/// The file that the command would execute, if there is one.
[[nodiscard]] std::optional<std::filesystem::path> executable_of(const ProgramSpec& program);

}  // namespace revenant::scenarios
