#pragma once

#include <optional>
#include <string>
#include <vector>

namespace revenant::scenarios {

/// A command line as it was typed. docs/commands.md describes it.
struct Arguments {
  std::string program;  ///< How to call this program again.
  std::string file;
  std::vector<std::string> assignments;
  std::optional<std::string> seed;
  std::optional<std::string> seeds;
  std::optional<std::string> time;
  std::optional<std::string> jobs;
  std::string hang_after = "60s";
  std::string out = "revenant-out";
  std::optional<std::string> dump;
  bool json = false;
  bool graphviz = false;
  bool trace = false;
  bool in_process = false;
};

}  // namespace revenant::scenarios
