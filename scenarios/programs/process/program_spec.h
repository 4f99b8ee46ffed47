#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace revenant::scenarios {

/// A real program under test, as a scenario describes it. docs/programs.md has the protocol.
struct ProgramSpec {
  std::vector<std::string> command;  ///< The words for exec. No shell sees them.
  std::filesystem::path directory;   ///< Where it runs; absolute.
  std::string random_parts{};        ///< A POSIX extended regular expression, or empty.
  bool has_own_format = false;       ///< Whether only its `read` step can tell what a table holds.
};

/// The file that `command` would start, if there is one.
[[nodiscard]] std::optional<std::filesystem::path> executable_of(const ProgramSpec& program);

}  // namespace revenant::scenarios
