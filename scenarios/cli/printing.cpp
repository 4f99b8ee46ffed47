#include "scenarios/cli/printing.h"

#include <fstream>

#include <fmt/core.h>

#include "faults/input/read_file.h"
#include "reports/formats/ci_formats.h"
#include "reports/formats/json_report.h"
#include "reports/html/pages.h"
#include "reports/text/terminal_text.h"
#include "scenarios/campaign/output_files.h"
#include "scenarios/campaign/run_files.h"
#include "scenarios/cli/ci_environment.h"
#include "scenarios/conformance/server_reports.h"

namespace revenant::scenarios {
namespace {

void tell_github(std::span<const reports::CheckGroup> groups, CommandResult& result) {
  result.annotations = reports::github_annotations(groups);
  const auto path = environment_variable("GITHUB_STEP_SUMMARY");
  if (path &&
      !(std::ofstream(*path, std::ios::app) << reports::github_summary(groups) << std::flush))
    result.errors +=
        reports::printable(fmt::format("revenant: cannot write the job summary {}\n", *path));
}

void publish_checks(std::span<const reports::CheckGroup> groups, const OutputFiles& files,
                    PrintOptions options, CommandResult& result) {
  if (files.junit)
    write_report_file(*files.junit, outputs::junit, reports::junit_xml(groups), result);
  if (options.tells_github && is_on_github()) tell_github(groups, result);
}

CommandResult print_suite(const ReplayedSuite& suite, const OutputFiles& files,
                          PrintOptions options) {
  const auto& [total, cases] = suite;
  CommandResult result{options.json ? reports::suite_json(total, cases)
                                    : reports::suite_text(cases, total.interrupted),
                       reports::suite_status(cases, total.interrupted)};
  publish_checks(std::array{reports::checks_of(cases, total.interrupted)}, files, options, result);
  return result;
}

}  // namespace

CommandResult print_campaign(const CampaignResult& campaign, const OutputFiles& files,
                             PrintOptions options) {
  const reports::Reports& reports = campaign.reports;
  CommandResult result{
      .output = options.json
                    ? reports::reports_json(reports)
                    : reports::sweeps_text(reports, options.verbose ? reports::Verbosity::verbose
                                                                    : reports::Verbosity::brief),
      .status = reports.exit_status(),
      .errors = campaign.remarks,
      .failing_seeds = reports::failing_seeds_text(reports),
      .when_printed = campaign.clean_up};
  std::vector<reports::CheckGroup> groups;
  for (const reports::Report& report : reports.all) {
    groups.push_back(reports::checks_of(report));
    for (const std::string& property : report.broken_properties())
      result.violated.push_back(property);
  }
  if (files.html)
    write_report_file(*files.html, outputs::page, reports::sweep_page(reports, *files.html),
                      result);
  if (options.json && reports.all.front().shard) options.tells_github = false;
  publish_checks(groups, files, options, result);
  return result;
}

CommandResult print_replay(const ReplayRequest& request, const Registry& registry,
                           PrintOptions options) {
  const std::vector<std::string> paths = faults::json_files_in(request.paths, "case", true);
  check_report_files(request.files, {paths.begin(), paths.end()});
  if (paths.size() > 1 || paths != request.paths)
    return print_suite(replay_suite(paths, request, registry), request.files, options);
  std::optional<InterruptTrap> trap;
  if (request.nearby) trap.emplace();
  const Replayed replayed = replay_file(paths.front(), request, registry);
  const auto& [report, replay_story, server, directories] = replayed;
  CommandResult result{options.json ? reports::report_json(report, &replay_story.story)
                                    : reports::replay_text(report, replay_story),
                       report.exit_status(), report.broken_properties()};
  if (server) {
    result.output = options.json ? with_server_replay(result.output, *server)
                                 : result.output + server_replay_text(*server, directories);
    result.status = server->session.interrupted || server->ends_the_same()
                        ? status_after(server->session, result.status)
                        : reports::ExitStatus::broken;
  }
  publish_checks(
      std::array{reports::checks_of({replayed.result(paths.front())}, report.interrupted)},
      request.files, options, result);
  return result;
}

void write_report_file(const std::string& path, const OutputKind& kind, const std::string& content,
                       CommandResult& result) {
  try {
    write_output(path, kind, content);
  } catch (const faults::BadInput& error) {
    result.errors += reports::printable(fmt::format("revenant: {}\n", error.what()));
    if (result.status == reports::ExitStatus::as_expected)
      result.status = reports::ExitStatus::bad_input;
  }
}

reports::ExitStatus status_after(const conformance::ServerSession& session,
                                 reports::ExitStatus otherwise) {
  if (!session.leftovers.empty()) return reports::ExitStatus::bad_input;
  return session.interrupted ? reports::ExitStatus::interrupted : otherwise;
}

}  // namespace revenant::scenarios
