#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>
#include <sys/types.h>

#include "tests/support/scoped_variable.h"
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

  /// Runs another program in the same way, with `revenant` first on its PATH.
  [[nodiscard]] Finished run_script(std::vector<std::string> words) const;

  /// Waits until the workers of the process have used a quarter of a second of CPU.
  static void await_progress(pid_t process);

  ScratchFolder folder;

 private:
  [[nodiscard]] pid_t spawn(std::vector<std::string> words) const;

  // Tests that run in GitHub Actions must not speak to it.
  ScopedVariable not_on_github_{"GITHUB_ACTIONS", std::nullopt};
};

[[nodiscard]] inline std::string shipped(const std::string& name) {
  return source_path("scenarios/library/" + name);
}

}  // namespace revenant::testing
