#include "scenarios/cli/reporting.h"

#include <fmt/format.h>

#include "faults/plan/bad_input.h"
#include "properties/schedule/observer.h"
#include "reports/formats/terminal_text.h"
#include "scenarios/cli/commands.h"
#include "scenarios/query/query_input.h"
#include "scenarios/runner/output_files.h"

namespace revenant::scenarios {

namespace {

Scenario scenario_for(const Arguments& arguments, const ScenarioFile& file,
                      const Registry& registry) {
  Scenario scenario = read_scenario(file.scenario(), file.folder(), registry);
  scenario.exports_cache_trace = arguments.cache_trace.has_value();
  return scenario;
}

}  // namespace

Loaded::Loaded(const std::filesystem::path& path, const Arguments& arguments,
               const Registry& registry)
    : file(path, arguments.assignments),
      scenario(scenario_for(arguments, file, registry)),
      workload(scenario) {}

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
  report.replay_case = [&arguments](const std::string& path) {
    return command_line_for(arguments, "replay", path);
  };
  if (scenario.expected_error)
    report.expected_probes.emplace_back(properties::probes::expected_error.name());
  return report;
}

reports::Report report_on(reports::Summary summary, const Loaded& loaded,
                          const Arguments& arguments) {
  const Scenario& scenario = loaded.scenario;
  reports::Report report = report_on(std::move(summary), scenario, arguments);
  report.notes = scenario.notes;
  if (scenario.regime.profile == faults::Profile::tolerable &&
      !scenario.jobs.back().plan->survives_worker_loss())
    report.notes.emplace_back(
        "! no worker was lost, since the last job could not outlive that; explain says why");
  if (const auto& answer = loaded.workload.obligations().all().back().answer;
      !answer && !scenario.expected_error) {
    report.notes.push_back(
        fmt::format(R"(! the query must fail with "{}"; if that is meant, say so in expect.error)",
                    answer.error()));
  }
  return report;
}

void save_cases(reports::Report& report, const Inputs& inputs, const PursuitOptions& options,
                const Arguments& arguments) {
  pursue(report.summary, inputs, options);
  const auto save = [&](const std::string& kind, sim::Seed seed, reports::Evidence& evidence) {
    if (evidence.case_text.empty()) return;
    evidence.case_path =
        save_case(arguments.out, fmt::format("{}-{}", kind, raw(seed)), evidence.case_text);
    const bool needs_csv = evidence.case_text.find("\"csv\": ") != std::string::npos;
    if (needs_csv || evidence.case_text.find("\"manifest\": ") != std::string::npos) {
      report.notes.push_back(
          fmt::format("! {} needs its {}, whose rows are too many to go into a case",
                      evidence.case_path, needs_csv ? "CSV file" : "relation's files"));
    }
  };
  noting_failure(report, [&] {
    for (auto& [property, finding] : report.summary.findings)
      save(property, finding.seed, finding.evidence);
    for (reports::Breakage& breakage : report.summary.breakages)
      save(breakage.kind, breakage.seed, breakage.evidence);
  });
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
