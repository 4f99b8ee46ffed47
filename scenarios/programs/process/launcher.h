#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace revenant::scenarios {

/// What one process of a program starts with.
struct Launch {
  std::vector<std::string> environment;  ///< "NAME=VALUE", for how to reach the simulator.
  std::string home;                      ///< A new folder of its own.
};

/// A way to start the processes of one program.
class Launcher {
 public:
  virtual ~Launcher() = default;

  /// Is called in a forked child whose standard streams are in place, and turns that into the
  /// program. It returns only if that fails, and has said why on standard error.
  virtual void become_program(const Launch& launch) const = 0;

  /// Why it could not start the program, as far as that is known without trying; or nothing.
  [[nodiscard]] virtual std::string obstacle() const = 0;
};

/// Executes the words of `command` in `directory`. No shell sees them. Of our own variables, the
/// program gets only those that find interpreters and libraries.
[[nodiscard]] std::shared_ptr<const Launcher> exec_launcher(std::vector<std::string> command,
                                                            std::filesystem::path directory);

}  // namespace revenant::scenarios
