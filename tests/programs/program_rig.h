#pragma once

#include "tests/scenarios/program.h"
#include "tests/support/matchers.h"
#include "tests/support/scoped_variable.h"

namespace revenant::testing {

/// Runs `revenant` on a script of tests/programs/scripts.
class ProgramRig : public ::testing::Test {
 protected:
  /// Writes "scenario.json": one writer, which is `command` and runs without faults, with `changes`
  /// merged in.
  void write_scenario(std::vector<std::string> command,
                      const nlohmann::json& changes = nlohmann::json::object());

  /// One run of that scenario, which is made twice to compare the digests.
  [[nodiscard]] Finished replay(std::vector<std::string> more_words = {}) const;

  /// The lines that the script has noted, in all runs.
  [[nodiscard]] std::vector<std::string> notes() const;

  /// Skips the test, or fails it in CI, unless ./dev has installed `folder` under build/.
  static void require_installed(const std::string& folder);

  Program program;

 private:
  /// A version manager's shim takes twice as long as Python itself to start.
  ScopedVariable system_python_{"PATH", std::string("/usr/bin:") + std::getenv("PATH")};
};

/// The same with conda-forge's Python first on PATH. Without that the test is skipped, or fails in
/// CI.
class SdkRig : public ProgramRig {
 protected:
  void SetUp() override { require_installed("python"); }

 private:
  ScopedVariable path_{"PATH", source_path("build/python/bin:") + std::getenv("PATH")};
};

/// A fault at the first try of a store call in `scope`.
[[nodiscard]] nlohmann::json fault_at(const std::string& kind, const std::string& scope,
                                      const std::string& operation, const std::string& moment);

}  // namespace revenant::testing
