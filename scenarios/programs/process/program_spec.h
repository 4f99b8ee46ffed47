#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "faults/input/json_value.h"
#include "faults/plan/fault_kind.h"
#include "scenarios/frontends/http/front_end.h"
#include "scenarios/programs/process/form.h"
#include "scenarios/programs/sandbox/sandbox.h"

namespace revenant::scenarios {

/// Violations that are set aside, so that a search goes on to others. Empty parts fit anything.
struct KnownFinding {
  std::string property;
  std::string operation{};                  ///< The step of the one to blame.
  std::string message{};                    ///< A part of it.
  std::vector<faults::FaultKind> faults{};  ///< One of these has struck in the run.
};

struct ProgramSpec;

/// What is special to a program that is our own driver in a `ResidentJvm`.
struct JvmSpec {
  std::string subject;  ///< "the class a.B" or "the script job.py".
  Form load;            ///< The first step.
  /// The words that follow the command, given the driver's sources and a folder for its classes.
  std::function<std::vector<std::string>(const std::string&, const std::string&)> arguments;
  /// Whether all its requests have one user name, so that a cookie must tell their senders apart.
  bool has_one_user = false;
  std::vector<std::filesystem::path> files{};  ///< The user's code.
  /// Refuses the scenario if what the first JVM finds out does not fit it.
  std::function<void(const ProgramSpec&, const faults::JsonValue& committer)> check{};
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
  bool has_catalog = false;
  std::optional<JvmSpec> jvm{};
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
