#pragma once

#include <filesystem>
#include <string>

#include "reports/results/report.h"
#include "scenarios/cli/arguments.h"
#include "scenarios/query/load/scenario_file.h"
#include "scenarios/query/run/query_workload.h"
#include "scenarios/runner/pursuit.h"

namespace revenant::scenarios {

/// A scenario or a case, loaded. Throws `BadInput`.
struct Loaded {
  Loaded(const std::filesystem::path& path, const Arguments& arguments, const Registry& registry);

  /// The same for every seed, as cases in `--out` will hold it.
  [[nodiscard]] Inputs inputs(const Arguments& arguments, const Registry& registry) const;

  /// The workload as the engine's own, with a built-in or linked committer. Throws `BadInput`,
  /// which blames `option`, if it is not.
  [[nodiscard]] const QueryWorkload& engine_for(std::string_view option) const;

  /// Throws `BadInput` if it is a case, and as `require_program` and `refuse_hopeless`.
  void require_scenario(const Arguments& arguments) const;

  /// Throws `BadInput` if the scenario has a program that cannot be started.
  void require_program() const;

  ScenarioFile file;
  Scenario scenario;
  std::shared_ptr<const faults::Workload> workload;
};

/// This program's `command` on `file`, if that is not empty, ready to paste.
[[nodiscard]] std::string command_line_for(const Arguments& arguments, std::string_view command,
                                           const std::string& file);

/// The command that replays `file`.
[[nodiscard]] std::string replay_line_for(const Arguments& arguments, bool has_program,
                                          const std::string& file);

/// Each `--set` that was given, after a space.
[[nodiscard]] std::string assignments_text(const Arguments& arguments);

/// A report that judges `summary` by what `scenario` checks and expects.
[[nodiscard]] reports::Report report_on(reports::Summary summary, const Scenario& scenario,
                                        const Arguments& arguments);

/// The same, with notes on what was loaded.
[[nodiscard]] reports::Report report_on(reports::Summary summary, const Loaded& loaded,
                                        const Arguments& arguments);

/// Runs `write`. Results are printed even if a file cannot be written, so that nothing found is
/// lost.
void noting_failure(reports::Report& report, const std::function<void()>& write);

}  // namespace revenant::scenarios
