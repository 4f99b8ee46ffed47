#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "scenarios/cli/commands.h"

namespace revenant::scenarios {

/// Runs `command`, prints its output or its error, and returns the exit status.
[[nodiscard]] int report_command(const std::function<CommandResult()>& command, bool wants_json,
                                 std::ostream& out, std::ostream& err);

/// The whole `revenant` program: `words` is its command line, from the program's name on.
/// Returns the exit status.
[[nodiscard]] int run_command_line(std::vector<std::string> words,
                                   const std::function<Registry()>& make_registry,
                                   std::ostream& out, std::ostream& err);

}  // namespace revenant::scenarios
