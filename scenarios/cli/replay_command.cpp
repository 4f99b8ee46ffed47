#include <CLI/CLI.hpp>

#include "scenarios/cli/commands.h"

namespace revenant::scenarios {
namespace {

void add_view_options(Parser& parser, ReplayOptions& options) {
  using View = ReplayOptions::View;
  CLI::App& command = parser.command();
  command.add_flag_callback(
      "--trace", [&] { options.view = View::events; }, "Tell every event, with its number");
  command
      .add_flag_callback(
          "--points", [&] { options.view = View::points; },
          "List the points at which a plan can put a fault")
      ->excludes("--trace");
  parser.add_text("--host", "NAME", "Only the events or points of this host", options.filter.host);
  parser.add(
      "--attempt", "U[.A]", "Only those of this unit, or attempt", [&](const std::string& text) {
        if (text.empty() || text.find_first_not_of("0123456789.") != std::string::npos)
          throw faults::BadInput(
              "--attempt: expected an attempt such as 3.1, or a unit such as 3, found \"{}\"",
              text);
        options.filter.attempt = text;
      });
  parser.add_text("--path", "TEXT", "Only those that touch a path with this in it",
                  options.filter.path);
  command.add_flag("--in-process", options.in_process,
                   "Do not fork, so that a debugger sees the run");
  parser.add_number("--stop-at", "EVENT",
                    "In process, call revenant_stop_here at this event, for a breakpoint",
                    options.stop_at, 1);
}

}  // namespace

CommandResult replay_command(Parser& parser, const Registry& registry) {
  ReplayRequest request;
  parser.command()
      .add_option("FILE", request.paths,
                  "A case; many cases or folders of them; or a scenario with --seed")
      ->required();
  parser.add_scenario_options(request);
  parser.add_number("--seed", "S", "The seed, for a scenario", request.seed);
  parser.add_case_options(request);
  parser.add_run_files(request.files);
  parser.add_report_files(request.files);
  parser.add_text("--perfetto", "FILE",
                  "Write the run in Chrome's trace format, which Perfetto opens",
                  request.files.perfetto);
  parser.command().add_flag("--allow-command", request.allow_command,
                            "Start the program that the file names. It runs with your rights");
  parser.add_number("--nearby", "N", "Also try N variations of timing and fault position",
                    request.nearby, 1);
  ReplayOptions& view = request.view;
  add_view_options(parser, view);
  parser
      .add_server_options(
          request.server,
          "Also make the run's store calls on this S3 server, and compare the listings")
      ->excludes("--nearby");
  parser.parse();
  if (view.view == ReplayOptions::View::story &&
      (view.filter.host || view.filter.attempt || view.filter.path))
    view.view = ReplayOptions::View::events;
  if (view.stop_at != sim::EventId{}) view.in_process = true;
  return print_replay(request, registry, {parser.wants_json});
}

}  // namespace revenant::scenarios
