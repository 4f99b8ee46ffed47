#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>
#include <sys/types.h>

#include "tests/support/scratch_folder.h"

namespace revenant::testing {

struct Finished {
  int status = -1;
  std::string out;
  std::string err;

  [[nodiscard]] nlohmann::json json() const { return nlohmann::json::parse(out); }
};

/// Runs the built `revenant` in new processes, with a scratch folder as their working directory.
class Program {
 public:
  /// Starts it as the leader of a process group, as a shell would.
  [[nodiscard]] pid_t start(std::vector<std::string> words) const;
  [[nodiscard]] Finished finish(pid_t process) const;
  [[nodiscard]] Finished run(std::vector<std::string> words) const {
    return finish(start(std::move(words)));
  }

  ScratchFolder folder;
};

[[nodiscard]] inline std::string shipped(const std::string& name) {
  return source_path("scenarios/library/" + name);
}

}  // namespace revenant::testing
