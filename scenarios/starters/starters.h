#pragma once

#include <map>
#include <string>
#include <vector>

#include "scenarios/spec/scenario.h"

/// What `init` writes. All of it throws `BadInput`.
namespace revenant::scenarios {

struct Starter {
  std::map<std::string, std::string> files;  ///< By path.
  std::string advice;                        ///< What they are, and what to run next.
};

/// `what` is a kind of starter, or else a CSV file, whose table gets the keys of `assignments`.
/// `command` is how a shell calls this program.
[[nodiscard]] Starter starter_for(const std::string& what,
                                  const std::vector<std::string>& assignments,
                                  const std::string& command, const Registry& registry);

/// A scenario that counts the file's rows by one of its columns. It is known to load.
[[nodiscard]] Starter csv_starter(const std::string& path,
                                  const std::vector<std::string>& assignments,
                                  const std::string& command, const Registry& registry);

/// Writes no file if one of its paths is taken by other content.
void write_starter(const Starter& starter);

}  // namespace revenant::scenarios
