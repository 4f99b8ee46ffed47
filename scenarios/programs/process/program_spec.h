#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "scenarios/frontends/http/front_end.h"
#include "scenarios/programs/process/launcher.h"

namespace revenant::scenarios {

/// A real program under test, as a scenario describes it. docs/programs.md has the protocol.
struct ProgramSpec {
  std::vector<std::string> command;
  std::filesystem::path directory;  ///< Where it runs; absolute.
  std::shared_ptr<const Launcher> launcher{};
  const FrontEnd* front_end = nullptr;
  std::string random_parts{};   ///< A POSIX extended regular expression, or empty.
  bool has_own_format = false;  ///< Whether only its `read` step can tell what a table holds.
};

}  // namespace revenant::scenarios
