#include "scenarios/cli/publishing.h"

#include <fstream>

#include <fmt/core.h>

#include "faults/input/bad_input.h"
#include "reports/formats/ci_formats.h"
#include "reports/formats/json_report.h"
#include "reports/formats/text_report.h"
#include "reports/html/overview_pages.h"
#include "reports/text/terminal_text.h"
#include "scenarios/cli/ci_environment.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/output_files.h"

namespace revenant::scenarios {
namespace {

void tell_github(std::span<const reports::CheckGroup> groups, CommandResult& result) {
  result.annotations = reports::github_annotations(groups);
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
    write_report_file(*arguments.html, outputs::page, reports::sweep_page(reports, *arguments.html),
                      result);
  publish_checks(groups, arguments, result);
  return result;
}

void publish_checks(std::span<const reports::CheckGroup> groups, const Arguments& arguments,
                    CommandResult& result) {
  if (arguments.junit)
    write_report_file(*arguments.junit, outputs::junit, reports::junit_xml(groups), result);
  // A test decides for itself what a failed sweep means, and the merge speaks for its shards.
  if (!arguments.test_command && !(arguments.shard && arguments.json) && is_on_github())
    tell_github(groups, result);
}

void write_report_file(const std::string& path, const OutputKind& kind, const std::string& content,
                       CommandResult& result) {
  try {
    write_output(path, kind, content);
  } catch (const faults::BadInput& error) {
    result.aside += reports::printable(fmt::format("revenant: {}\n", error.what()));
    if (result.status == reports::ExitStatus::as_expected)
      result.status = reports::ExitStatus::bad_input;
  }
}

}  // namespace revenant::scenarios
