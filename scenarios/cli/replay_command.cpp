#include "faults/input/bad_input.h"
#include "faults/input/read_file.h"
#include "reports/formats/json_report.h"
#include "reports/formats/text_report.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/cli/publishing.h"
#include "scenarios/cli/replay_file.h"
#include "scenarios/cli/run_files.h"
#include "scenarios/cli/server_commands.h"
#include "scenarios/runner/console.h"

namespace revenant::scenarios {
namespace {

reports::CaseResult result_of(const std::string& path, const Replayed& replayed) {
  reports::CaseResult result =
      reports::CaseResult::of(path, replayed.report, replayed.telling.headline);
  if (result.kind != reports::CaseResult::Kind::passes)
    result.details = reports::replay_text(replayed.report, replayed.telling);
  return result;
}

CommandResult replay_suite(const std::vector<std::string>& paths, const Arguments& arguments,
                           const Registry& registry) {
  const ReplayOptions options = parse_replay(arguments);
  if (arguments.seed || wants_run_files(arguments) || options.in_process || arguments.html ||
      arguments.perfetto || options.view != ReplayOptions::View::story)
    throw faults::BadInput(
        "--seed, --dump, --cache-trace, --html, --perfetto and the options that look into a run "
        "need a single file");
  if (arguments.endpoint) throw faults::BadInput("--endpoint needs a single file");
  reports::Report total;
  total.build = build_commit();
  total.goals.seeds = 1;
  total.expectations_decide = false;
  total.replay_case = [&](const std::string& path) {
    return replay_line_for(arguments, arguments.allow_command, path) + assignments_text(arguments);
  };
  std::vector<reports::CaseResult> results;
  const InterruptTrap trap;
  for (const std::string& path : paths) {
    if (InterruptTrap::sprung()) break;
    try {
      const Replayed replayed = replay_file(path, arguments, registry);
      const reports::Report& report = replayed.report;
      if (const auto& nearby = report.nearby) {
        const reports::Neighbourhood before = total.nearby.value_or(reports::Neighbourhood{});
        total.nearby = {before.variations + nearby->variations, before.failing + nearby->failing,
                        before.stale + nearby->stale};
      }
      results.push_back(result_of(path, replayed));
      total.summary.merge(report.summary);
      for (const std::string& property : report.property_order) {
        if (std::count(total.property_order.begin(), total.property_order.end(), property) == 0)
          total.property_order.push_back(property);
      }
    } catch (const faults::BadInput& error) {
      results.push_back({path, reports::CaseResult::Kind::unreadable, error.what()});
    }
  }
  total.interrupted = InterruptTrap::sprung();
  CommandResult result{arguments.json ? reports::suite_json(total, results)
                                      : reports::suite_text(results, total.interrupted),
                       reports::suite_status(results, total.interrupted)};
  publish_checks(std::array{reports::checks_of(results, total.interrupted)}, arguments, result);
  return result;
}

}  // namespace

CommandResult replay_command(const Arguments& arguments, const Registry& registry) {
  std::ignore = parse_pursuit(arguments);
  if (arguments.nearby)
    std::ignore = parse_pace(arguments, {1, parse_number("--nearby", *arguments.nearby, 1)});
  const std::vector<std::string> paths = faults::json_files_in(arguments.files, "case", true);
  check_report_files(arguments, {paths.begin(), paths.end()});
  if (paths.size() > 1 || paths != arguments.files) return replay_suite(paths, arguments, registry);
  std::optional<InterruptTrap> trap;
  if (arguments.nearby) trap.emplace();
  const Replayed replayed = replay_file(paths.front(), arguments, registry);
  const auto& [report, telling, on_server] = replayed;
  CommandResult result{arguments.json ? reports::report_json(report, &telling.story)
                                      : reports::replay_text(report, telling),
                       report.exit_status(), report.broken_properties()};
  if (on_server) result = with_server_replay(result, *on_server, arguments.json);
  publish_checks(
      std::array{reports::checks_of({result_of(paths.front(), replayed)}, report.interrupted)},
      arguments, result);
  return result;
}

}  // namespace revenant::scenarios
