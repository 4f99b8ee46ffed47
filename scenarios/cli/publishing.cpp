#include "scenarios/cli/publishing.h"

#include <fstream>

#include <fmt/core.h>

#include "faults/plan/bad_input.h"
#include "reports/formats/ci_formats.h"
#include "reports/formats/json_report.h"
#include "reports/formats/terminal_text.h"
#include "reports/formats/text_report.h"
#include "reports/html/overview_pages.h"
#include "scenarios/cli/ci_environment.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/output_files.h"

namespace revenant::scenarios {
namespace {

// The runner reads commands from both streams, and JSON must stay alone on its own.
void tell_github(std::span<const reports::CheckGroup> groups, bool is_json, CommandResult& result) {
  const std::string annotations = reports::github_annotations(groups);
  if (is_json)
    result.aside += annotations;
  else
    result.output = reports::without_github_commands(result.output) + annotations;
  const auto path = environment_variable("GITHUB_STEP_SUMMARY");
  if (path &&
      !(std::ofstream(*path, std::ios::app) << reports::github_summary(groups) << std::flush))
    result.aside +=
        reports::printable(fmt::format("revenant: cannot write the job summary {}\n", *path));
}

}  // namespace

CommandResult publish(const reports::Reports& reports, const Arguments& arguments) {
  CommandResult result{
      .output = arguments.json ? reports::reports_json(reports) : reports::sweeps_text(reports),
      .status = reports.exit_status(),
      .failing_seeds = reports::failing_seeds_text(reports)};
  std::vector<reports::CheckGroup> groups;
  for (const reports::Report& report : reports.all) {
    groups.push_back(reports::checks_of(report));
    for (const std::string& property : report.broken_properties())
      result.violated.push_back(property);
  }
  if (arguments.html)
    write_report_file(*arguments.html, reports::sweep_page(reports, *arguments.html), result);
  publish_checks(groups, arguments, result);
  return result;
}

void publish_checks(std::span<const reports::CheckGroup> groups, const Arguments& arguments,
                    CommandResult& result) {
  if (arguments.junit) write_report_file(*arguments.junit, reports::junit_xml(groups), result);
  // A test decides for itself what a failed sweep means, and the merge speaks for its shards.
  if (!arguments.test_command && !(arguments.shard && arguments.json) &&
      environment_variable("GITHUB_ACTIONS") == "true")
    tell_github(groups, arguments.json, result);
}

void write_report_file(const std::string& path, const std::string& content, CommandResult& result) {
  try {
    write_atomically(path, content);
  } catch (const faults::BadInput& error) {
    result.aside += reports::printable(fmt::format("revenant: {}\n", error.what()));
    if (result.status == reports::ExitStatus::as_expected)
      result.status = reports::ExitStatus::bad_input;
  }
}

void note_gaps(reports::Report& report) {
  const reports::Summary& summary = report.summary;
  if (summary.runs == 0 && report.shard && !InterruptTrap::sprung())
    report.notes.emplace_back("! this shard has no runs");
  if (summary.runs > summary.broken_runs && summary.jobs_succeeded == 0 && summary.findings.empty())
    report.notes.emplace_back("! no job succeeded, so no committed output was judged");
  if (summary.faults_struck == 0 && !summary.runs_by_fault.empty() && !report.coverage &&
      summary.runs > summary.broken_runs)
    report.notes.emplace_back("! no fault struck in any run");
}

}  // namespace revenant::scenarios
