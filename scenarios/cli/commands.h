#pragma once

#include <string>

#include "reports/results/report.h"
#include "scenarios/cli/arguments.h"
#include "scenarios/query/load/scenario.h"

/// Each command throws `BadInput` before it has run anything.
namespace revenant::scenarios {

struct CommandResult {
  std::string output;
  reports::ExitStatus status = reports::ExitStatus::as_expected;
  std::vector<std::string> violated{};  ///< The properties that a sweep or a replay broke.
  std::string aside{};                  ///< For standard error.
  std::string failing_seeds{};          ///< Goes there too if `output` cannot be written.
  std::function<void()> when_printed{};
  std::string annotations{};  ///< Commands for GitHub Actions, which nothing else may pass for.
};

[[nodiscard]] CommandResult run_command(const Arguments& arguments, const Registry& registry);
[[nodiscard]] CommandResult replay_command(const Arguments& arguments, const Registry& registry);

[[nodiscard]] CommandResult explore_command(const Arguments& arguments, const Registry& registry);
[[nodiscard]] CommandResult fuzz_command(const Arguments& arguments, const Registry& registry);
[[nodiscard]] CommandResult matrix_command(const Arguments& arguments, const Registry& registry);
[[nodiscard]] CommandResult study_command(const Arguments& arguments, const Registry& registry);
[[nodiscard]] CommandResult merge_command(const Arguments& arguments, const Registry& registry);
[[nodiscard]] CommandResult explain_command(const Arguments& arguments, const Registry& registry);

/// Lists the planted bugs, or searches for each.
[[nodiscard]] CommandResult bugs_command(const Arguments& arguments, const Registry& registry);

/// Gives the hit ratio of a cache trace at other sizes.
[[nodiscard]] CommandResult sizing_command(const Arguments& arguments);

/// Compares the simulated S3 with a real server, which may also be lost midway.
[[nodiscard]] CommandResult conform_command(const Arguments& arguments);

/// Lists the committers, properties, settings, knobs, faults and probes.
[[nodiscard]] CommandResult list_command(const Registry& registry);

/// The commit that this program was built from.
[[nodiscard]] const char* build_commit();

}  // namespace revenant::scenarios
