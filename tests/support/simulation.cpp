#include "tests/support/simulation.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "reports/story/narration.h"
#include "scenarios/query/run/query_workload.h"
#include "scenarios/runner/searches.h"
#include "scenarios/spec/scenario_file.h"
#include "tests/support/scratch_folder.h"

namespace revenant::testing {
namespace {

template <class Kind>
std::vector<Kind> facts_of(const sim::History& history) {
  std::vector<Kind> found;
  for (const sim::Record& record : history.records) {
    if (const auto* fact = std::get_if<Kind>(record.fact<model::Fact>())) found.push_back(*fact);
  }
  return found;
}

}  // namespace

bool QueryRun::hit(std::string_view probe) const {
  return std::find(outcome.probes.begin(), outcome.probes.end(), probe) != outcome.probes.end();
}

std::vector<std::string> QueryRun::violations() const {
  std::vector<std::string> lines;
  lines.reserve(outcome.violations.size());
  for (const properties::Violation& violation : outcome.violations)
    lines.push_back(violation.property + ": " + violation.message);
  return lines;
}

std::vector<std::string> QueryRun::attempts(model::AttemptStep step, int unit) const {
  std::vector<std::string> names;
  for (const auto& fact : facts_of<model::AttemptFact>(outcome.history)) {
    if (fact.step == step && fact.attempt.unit == static_cast<model::Unit>(unit))
      names.push_back(to_string(fact.attempt));
  }
  return names;
}

std::vector<std::string> QueryRun::endings() const {
  using Ending = model::JobEnded::Ending;
  std::vector<std::string> words;
  for (const auto& fact : facts_of<model::JobEnded>(outcome.history)) {
    const std::string failure =
        (fact.ending == Ending::aborted ? "aborted: " : "in doubt: ") + fact.error;
    words.push_back(fact.ending == Ending::succeeded ? "succeeded" : failure);
  }
  return words;
}

std::vector<std::string> QueryRun::section_steps() const {
  constexpr std::array kNames{"started ", "restarted ", "committed ", "dropped "};
  std::vector<std::string> steps;
  for (const auto& fact : facts_of<model::SectionFact>(outcome.history))
    steps.push_back(kNames.at(sim::raw(fact.step)) + std::to_string(number(fact.section)));
  return steps;
}

properties::StoredFiles QueryRun::files_written(bool until_job_ends) const {
  properties::StoredFiles files;
  for (const sim::Record& record : outcome.history.records) {
    if (until_job_ends && std::get_if<model::JobEnded>(record.fact<model::Fact>()) != nullptr)
      break;
    const sim::StoreChange* change = record.change();
    if (change != nullptr && change->kind == sim::StoreChange::Kind::written)
      files[change->path] = change->content;
    if (change != nullptr && change->kind == sim::StoreChange::Kind::removed)
      files.erase(change->path);
  }
  return files;
}

std::string QueryRun::table(const std::string& name) const {
  for (const properties::Artifact& artifact : outcome.artifacts) {
    if (artifact.file_name == name + ".csv") return artifact.content;
  }
  return name.empty() ? outcome.artifacts.back().content : "no such table";
}

const scenarios::Registry& built_in_registry() {
  static const scenarios::Registry registry = scenarios::Registry::built_in();
  return registry;
}

scenarios::QueryScenario orders(const Assignments& assignments,
                                const scenarios::Registry& registry) {
  return library_scenario("orders.json", assignments, registry);
}

scenarios::QueryScenario library_scenario(const std::string& name, const Assignments& assignments,
                                          const scenarios::Registry& registry) {
  const scenarios::ScenarioFile file(source_path("scenarios/library/" + name), assignments);
  return scenarios::read_query({file.scenario(), file.folder(), registry});
}

scenarios::QueryScenario read_scenario_text(const std::string& text) {
  const scenarios::ScenarioFile file("scenario.json", text, {});
  return scenarios::read_query({file.scenario(), file.folder(), built_in_registry()});
}

std::uint64_t query_count(std::uint64_t usual) {
  const char* given = std::getenv("REVENANT_QUERIES");
  return given == nullptr ? usual : std::stoull(given);
}

QueryRun simulate(scenarios::QueryScenario scenario, faults::Plan plan) {
  scenario.run_config.profile = plan.empty() ? faults::Profile::none : faults::Profile::plan;
  scenario.run_config.plan = std::move(plan);
  const scenarios::QueryWorkload workload(scenario);
  QueryRun run{workload.run(workload.choose(sim::Seed{1}), sim::Recording::full)};
  for (const std::size_t index : run.unreached)
    ADD_FAILURE() << "never struck: " << reports::describe(run.plan()[index]);
  return run;
}

reports::Summary sweep_of(const scenarios::QueryScenario& scenario, std::uint64_t seeds,
                          std::uint64_t first_seed) {
  return scenarios::sweep(scenarios::QueryWorkload(scenario),
                          {.seeds = {first_seed, seeds}, .jobs = 2});
}

std::vector<std::string> troubles_in(const reports::Summary& summary) {
  std::vector<std::string> lines;
  lines.reserve(summary.findings.size() + summary.run_errors.size());
  for (const auto& [property, finding] : summary.findings) {
    lines.push_back(fmt::format("{}: {} (seed {})", property, finding.message, raw(finding.seed)));
  }
  for (const auto& [seed, kind, message, evidence] : summary.run_errors)
    lines.push_back(fmt::format("{}: {} (seed {})", kind, message, raw(seed)));
  return lines;
}

}  // namespace revenant::testing
