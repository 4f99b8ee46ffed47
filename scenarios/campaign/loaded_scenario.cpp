#include "scenarios/campaign/loaded_scenario.h"

#include <fmt/format.h>

#include "faults/workload/simulated_workload.h"
#include "scenarios/campaign/output_files.h"
#include "scenarios/campaign/run_files.h"

namespace revenant::scenarios {
namespace {

LoadOptions with_exports(LoadOptions how, const OutputFiles& files) {
  how.exports_rows = files.dump.has_value();
  how.exports_cache_trace = files.cache_trace.has_value();
  how.formulas = files.formulas;
  return how;
}

bool wants_random_faults(const faults::RunConfig& run_config) {
  if (run_config.profile == faults::Profile::mtbf) return run_config.failure_rate.mtbf.has_value();
  return run_config.profile != faults::Profile::none &&
         run_config.profile != faults::Profile::plan &&
         !(run_config.only_kinds && run_config.only_kinds->empty());
}

}  // namespace

LoadedScenario::LoadedScenario(ScenarioFile its_file, const WorkOptions& options,
                               const Registry& registry, LoadOptions how)
    : file(std::move(its_file)),
      scenario(read_scenario(
          {file.scenario(), file.folder(), registry, with_exports(how, options.files)})),
      workload(system().workload()) {}

// The data is copied only if something has failed.
Inputs LoadedScenario::inputs(const std::string& out, const Registry& registry) const {
  return [this, out, &registry](const std::string& /*scenario*/) {
    return system().input(file, out, registry);
  };
}

void LoadedScenario::require_sweep(const WorkOptions& options) const {
  if (file.is_case())
    throw faults::BadInput(file.path().string() + " is a case, not a scenario; use: " +
                           options.command_line("replay", file.path()));
  system().require_startable(file.scenario());
  system().require_testable(file.scenario());
  check_outputs(options.files);
}

void LoadedScenario::check_outputs(const OutputFiles& files,
                                   std::vector<std::filesystem::path> inputs) const {
  inputs.push_back(file.path());
  for (std::filesystem::path& data : system().data_files()) inputs.push_back(std::move(data));
  if (files.dump) {
    check_writable(*files.dump);
    check_dumps(*files.dump, system().blank_dumps(), inputs);
  }
  if (files.cache_trace && !system().has_caches())
    throw faults::BadInput("--cache-trace: the scenario has no relation, so nothing is cached");
  check_report_files(files, inputs);
}

reports::Report report_on(reports::Summary summary, std::string name, const Scenario& scenario,
                          const WorkOptions& options) {
  reports::Report report{std::move(summary), names_of(scenario.checked),
                         scenario.expected_violations};
  report.name = std::move(name);
  report.build = build_commit();
  report.replay_case = [options, needs_consent = !scenario.system->needs_consent_to().empty()](
                           const std::string& path) {
    return options.replay_line(path, needs_consent);
  };
  report.assignments = fmt::format("{}", fmt::join(options.assignments, " "));
  report.goals.subject = fmt::format("{} on {}", scenario.system->subject(),
                                     sim::kStoreNames.at(sim::raw(scenario.store)));
  report.goals.wants_faults = wants_random_faults(scenario.run_config);
  if (scenario.names_checked) report.goals.properties = report.property_order;
  scenario.system->annotate(report);
  return report;
}

}  // namespace revenant::scenarios
