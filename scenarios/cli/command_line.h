#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "scenarios/query/scenario.h"

namespace revenant::scenarios {

/// The whole `revenant` program: `words` is its command line, from the program's name on.
/// Returns the exit status.
[[nodiscard]] int run_command_line(std::vector<std::string> words, const Registry& registry,
                                   std::ostream& out, std::ostream& err);

}  // namespace revenant::scenarios
