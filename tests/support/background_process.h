#pragma once

#include <csignal>
#include <string>
#include <vector>

#include <pwd.h>
#include <sys/types.h>

#include "tests/support/scratch_folder.h"

namespace revenant::testing {

struct BackgroundOptions {
  int last_signal = SIGKILL;  ///< What it is sent if this process dies.
  const passwd* user = nullptr;
  std::vector<std::string> environment{};  ///< NAME=VALUE. If empty, that of this process.
};

/// Starts a program in `folder`. Its output is appended to the file "log" there, which must exist.
[[nodiscard]] pid_t start_in_background(const ScratchFolder& folder, std::vector<std::string> words,
                                        BackgroundOptions options);

/// The array that `exec` takes, which points into `words`.
[[nodiscard]] std::vector<char*> exec_array(std::vector<std::string>& words);

}  // namespace revenant::testing
