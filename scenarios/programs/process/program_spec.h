#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "faults/plan/fault_kind.h"
#include "scenarios/frontends/http/front_end.h"
#include "scenarios/programs/sandbox/sandbox.h"

namespace revenant::scenarios {

/// Violations that are set aside, so that a search goes on to others. Empty parts fit anything.
struct KnownFinding {
  std::string property;
  std::string operation{};                  ///< The step of the one to blame.
  std::string message{};                    ///< A part of it.
  std::vector<faults::FaultKind> faults{};  ///< One of these has struck in the run.
};

/// A real program under test, as a scenario describes it. docs/programs.md has the protocol.
struct ProgramSpec {
  std::vector<std::string> command;
  std::filesystem::path directory;  ///< Where it runs; absolute.
  std::shared_ptr<Sandbox> sandbox{};
  const FrontEnd* front_end = nullptr;
  std::string random_parts{};   ///< A POSIX extended regular expression, or empty.
  bool has_own_format = false;  ///< Whether only its `read` step can tell what a table holds.
  bool wants_real_clock = false;
  bool wants_host_network = false;
  std::vector<KnownFinding> known_findings{};

  /// For a run that begins now. Another worker may find out at any time that it escapes ours.
  [[nodiscard]] bool needs_real_clock() const {
    return wants_real_clock || sandbox->findings().escapes_clock;
  }
};

/// The program has hung, died or printed too much. The text completes "the program ...".
struct ProgramTrouble {
  std::string what;
};

}  // namespace revenant::scenarios
