#include "scenarios/cli/reporting.h"

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "properties/core/observer.h"
#include "reports/text/terminal_text.h"
#include "scenarios/cli/commands.h"
#include "scenarios/cli/goals.h"
#include "scenarios/query/run/workloads.h"
#include "scenarios/query/shrink/query_input.h"
#include "scenarios/runner/checked_run.h"
#include "sim/storage/core/knobs.h"

namespace revenant::scenarios {

namespace {

Scenario scenario_for(const Arguments& arguments, const ScenarioFile& file,
                      const Registry& registry) {
  Scenario scenario = read_scenario(file.scenario(), file.folder(), registry);
  scenario.exports_cache_trace = arguments.cache_trace.has_value();
  scenario.exported_formulas = arguments.formulas();
  return scenario;
}

}  // namespace

Loaded::Loaded(const std::filesystem::path& path, const Arguments& arguments,
               const Registry& registry)
    : file(arguments.text ? ScenarioFile(path, *arguments.text, arguments.assignments)
                          : ScenarioFile(path, arguments.assignments)),
      scenario(scenario_for(arguments, file, registry)),
      workload(workload_of(scenario)) {}

const QueryWorkload& Loaded::engine_for(std::string_view option) const {
  if (scenario.protocol)
    throw faults::BadInput(fmt::format("{}: this scenario runs no query", option));
  if (scenario.is_judged_by_samples())
    throw faults::BadInput(fmt::format("{}: only the program can read its own format", option));
  return dynamic_cast<const QueryWorkload&>(*workload);
}

void Loaded::require_scenario(const Arguments& arguments) const {
  if (file.is_case())
    throw faults::BadInput(file.path().string() + " is a case, not a scenario; use: " +
                           command_line_for(arguments, "replay", file.path()));
  require_program();
  refuse_hopeless(*this);
}

void Loaded::require_program() const {
  if (!scenario.program) return;
  const ProgramSpec& program = *scenario.program;
  const faults::JsonValue committer = file.scenario().at("committer");
  if (std::error_code error; !std::filesystem::is_directory(program.directory, error))
    committer.refuse(fmt::format("there is no directory {}", program.directory.string()));
  if (executable_of(program)) return;
  const std::string& name = program.command.front();
  committer.at("command").refuse(fmt::format(
      "there is no executable file \"{}\" {}", name,
      name.find('/') == std::string::npos ? "on PATH" : "from " + program.directory.string()));
}

// The rows are copied only if something has failed.
Inputs Loaded::inputs(const Arguments& arguments, const Registry& registry) const {
  return [this, &arguments, &registry](sim::Seed /*seed*/) {
    GivenRows rows;
    for (const auto& [name, table] : scenario.tables)
      rows[name] = std::make_shared<model::Table>(table.content);
    return query_input(file, std::move(rows), arguments.out, registry);
  };
}

std::string command_line_for(const Arguments& arguments, std::string_view command,
                             const std::string& file) {
  std::string start = fmt::format("{} {}", reports::shell_word(arguments.program), command);
  if (arguments.hang_after != Arguments{}.hang_after)
    start += " --hang-after " + reports::shell_word(arguments.hang_after);
  return file.empty()
             ? start
             : start + ' ' + reports::shell_word(file.starts_with('-') ? "./" + file : file);
}

std::string replay_line_for(const Arguments& arguments, bool has_program, const std::string& file) {
  if (arguments.test_command && has_program)
    return fmt::format("revenant replay {} --allow-command", reports::shell_word(file));
  if (arguments.test_command)
    return fmt::format("REVENANT_CASE={} {}", reports::shell_word(file), *arguments.test_command);
  return command_line_for(arguments, "replay", file) + (has_program ? " --allow-command" : "");
}

std::string assignments_text(const Arguments& arguments) {
  std::string text;
  for (const std::string& assignment : arguments.assignments)
    text += " --set " + reports::shell_word(assignment);
  return text;
}

reports::Report report_on(reports::Summary summary, const Scenario& scenario,
                          const Arguments& arguments) {
  reports::Report report{std::move(summary), {}, scenario.expected_violations};
  for (const properties::Property& property : scenario.checked)
    report.property_order.push_back(property.name);
  report.build = build_commit();
  report.replay_case = [&arguments,
                        has_program = scenario.program != nullptr](const std::string& path) {
    return replay_line_for(arguments, has_program, path);
  };
  const auto& breakages = report.summary.breakages;
  if (scenario.program && std::any_of(breakages.begin(), breakages.end(), [](const auto& each) {
        return each.kind == kNondeterminism;
      }))
    report.notes.emplace_back(
        R"(! if only a random name differs, "random_parts" can cover it; docs/programs.md has the other causes)");
  if (scenario.is_judged_by_samples()) {
    report.notes.emplace_back(
        "! the program's own read judges its table, once at the end of each run; that is a sample, "
        "misses what readers could see before, and covers only rows if it gives no history");
  }
  report.goals = goals_of(scenario);
  if (scenario.expected_error)
    report.expected_probes.emplace_back(properties::probes::expected_error.name());
  return report;
}

reports::Report report_on(reports::Summary summary, const Loaded& loaded,
                          const Arguments& arguments) {
  const Scenario& scenario = loaded.scenario;
  reports::Report report = report_on(std::move(summary), scenario, arguments);
  report.name = loaded.file.path();
  report.notes.insert(report.notes.end(), scenario.notes.begin(), scenario.notes.end());
  for (std::string& caveat : caveats_of(loaded)) report.notes.push_back(std::move(caveat));
  report.goals = goals_of(loaded);
  return report;
}

void noting_failure(reports::Report& report, const std::function<void()>& write) {
  try {
    write();
  } catch (const faults::BadInput& error) {
    report.notes.push_back(fmt::format("✗ {}", error.what()));
    report.files_unwritten = true;
  }
}

}  // namespace revenant::scenarios
