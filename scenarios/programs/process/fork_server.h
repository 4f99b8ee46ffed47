#pragma once

#include "scenarios/programs/process/launcher.h"

/// A process of a program that has done its imports, and forks for each actor. A sandbox has at
/// most one. docs/programs.md has the protocol.
namespace revenant::scenarios {

/// Starts it unless there is one. Throws `faults::ProgramBroke` and `faults::StartOver`.
void start_fork_server(const ProgramSpec& program);

/// What it was given, without the secret.
[[nodiscard]] Login fork_servers_login(const ProgramSpec& program);

/// The `Launcher` for a sandbox that has one.
pid_t fork_from_server(const ProgramSpec& program, const Supervised& place,
                       const std::vector<std::string>& variables);

/// What to do about trouble that may come of forking.
inline constexpr std::string_view kWithoutForks =
    R"(set forks = False in a Python driver, or do not answer "forks", and each actor starts afresh)";

/// The lines of a message about a program that show `errors`, the end of its standard error.
[[nodiscard]] std::string standard_error_text(std::string errors);

}  // namespace revenant::scenarios
