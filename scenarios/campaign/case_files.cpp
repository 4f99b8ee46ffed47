#include "scenarios/campaign/case_files.h"

#include <fmt/format.h>

#include "model/table/layout.h"
#include "reports/formats/story_text.h"
#include "reports/html/pages.h"
#include "scenarios/campaign/output_files.h"
#include "scenarios/spec/scenario_file.h"

namespace revenant::scenarios {

std::string folder_for(const std::string& scenario, const std::string& out,
                       std::set<std::string>& taken) {
  const std::string stem =
      model::escape_path_component(std::filesystem::path(scenario).stem().string());
  std::string name = stem;
  for (int copy = 2; !taken.insert(name).second; ++copy) name = fmt::format("{}-{}", stem, copy);
  return std::filesystem::path(out) / name;
}

std::string case_stem(const std::string& kind, sim::Seed seed) {
  return fmt::format("{}-{}", model::escape_path_component(kind), raw(seed));
}

void CaseFolder::save(reports::Evidence& evidence, const std::string& stem) const {
  evidence.case_path = save_case(options.out, stem, evidence.case_text);
  save_page(evidence);
}

void CaseFolder::save_page(reports::Evidence& evidence) const {
  if (evidence.page_body.verdict.empty()) return;
  const auto path = std::filesystem::path(evidence.case_path).replace_extension(".html");
  reports::ReplayAdvice advice{options.replay_line_beside(path, evidence.case_path, needs_consent),
                               build_commit(), evidence.case_path};
  if (!origin.empty())
    advice.remarks.push_back("It comes from " + origin + options.assignments_text() + '.');
  if (const auto& shrinkage = evidence.shrinkage)
    advice.remarks.push_back(fmt::format("A case {}: {}.",
                                         reports::faults_text(evidence.faults(), shrinkage),
                                         reports::minimality_text(*shrinkage, evidence.faults())));
  if (evidence.traits.has_smaller_input)
    advice.remarks.emplace_back(
        "The input was shrunk too, so this run has less data or work than the scenario.");
  write_output(path, outputs::page,
               reports::failure_page(std::exchange(evidence.page_body, {}), advice, path));
  evidence.page_path = path;
}

// Every case goes before any page, since the disk may have room for only the cases.
void CaseFolder::save_all(reports::Report& report) const {
  std::vector<reports::Evidence*> saved;
  const auto save_one = [&](const std::string& kind, sim::Seed seed, reports::Evidence& evidence) {
    if (evidence.case_text.empty()) return;
    evidence.case_path = save_case(options.out, case_stem(kind, seed), evidence.case_text);
    saved.push_back(&evidence);
    if (const std::string data =
            ScenarioFile(evidence.case_path, evidence.case_text, {}).outside_data();
        !data.empty())
      report.notes.push_back(
          fmt::format("! {} needs its {}, whose rows are too many to go into a case",
                      evidence.case_path, data));
  };
  noting_failure(report, [&] {
    for (auto& [property, finding] : report.summary.findings)
      save_one(property, finding.seed, finding.evidence);
    for (reports::RunError& run_error : report.summary.run_errors)
      save_one(run_error.kind, run_error.seed, run_error.evidence);
    for (reports::Evidence* evidence : saved) save_page(*evidence);
  });
}

void shrink_and_save_cases(reports::Report& report, const Inputs& inputs, const System& system,
                           const WorkOptions& options, const std::string& origin) {
  triage(report.summary, inputs, options.triage_options());
  CaseFolder{options, origin, !system.needs_consent_to().empty()}.save_all(report);
}

}  // namespace revenant::scenarios
