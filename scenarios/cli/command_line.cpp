#include "scenarios/cli/command_line.h"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include "faults/plan/bad_input.h"
#include "reports/formats/json_report.h"
#include "reports/formats/terminal_text.h"
#include "scenarios/cli/commands.h"

namespace revenant::scenarios {
namespace {

void add_scenario_options(CLI::App& command, Arguments& arguments) {
  command
      .add_option("--set", arguments.assignments,
                  "Change a key of the scenario; dotted, repeatable")
      ->type_name("KEY=VALUE")
      ->allow_extra_args(false);
  command.add_flag("--json", arguments.json, "Print one JSON object");
}

void add_shared_options(CLI::App& command, Arguments& arguments) {
  add_scenario_options(command, arguments);
  command.add_option("--seed", arguments.seed, "One seed")->type_name("S");
  command
      .add_option("--dump", arguments.dump,
                  "Write each output table, as its reader sees it, to DIR/NAME.csv")
      ->type_name("DIR");
  command
      .add_option("--hang-after", arguments.hang_after,
                  "Real time after which one run counts as hung (60s)")
      ->type_name("TIME");
}

void describe_commands(CLI::App& app, Arguments& arguments) {
  app.set_version_flag("--version", std::string("revenant ") + build_commit());
  app.footer(
      "Exit status: 0 as expected, 1 a violation, 2 bad input, 3 the run itself broke, 130 "
      "interrupted.");
  app.allow_extras();
  app.require_subcommand(0, 1);

  CLI::App& run = *app.add_subcommand("run", "Run a scenario under many seeds and judge every run");
  run.add_option("SCENARIO", arguments.file, "A scenario file")->required();
  add_shared_options(run, arguments);
  run.add_option("--seeds", arguments.seeds, "Seeds 1 to N, or A..B (100)")
      ->type_name("N|A..B")
      ->excludes("--seed");
  run.add_option("--time", arguments.time, "Begin new seeds only for this long, such as 10m")
      ->type_name("TIME")
      ->excludes("--seed");
  run.add_option("--jobs", arguments.jobs, "Worker processes (one for each processor)")
      ->type_name("J");
  run.add_option("--out", arguments.out, "Where cases are written (revenant-out)")
      ->type_name("DIR");

  CLI::App& replay =
      *app.add_subcommand("replay", "Run a case, or a scenario's seed, again and tell its story");
  replay.add_option("FILE", arguments.file, "A case, or a scenario with --seed")->required();
  add_shared_options(replay, arguments);
  replay.add_flag("--trace", arguments.trace,
                  "Tell every event, with the names of the fault points");
  replay.add_flag("--in-process", arguments.in_process,
                  "Do not fork, so that a debugger sees the run");

  CLI::App& explain = *app.add_subcommand(
      "explain", "Show a scenario's sections and stages, and why each runs as it does");
  explain.add_option("SCENARIO", arguments.file, "A scenario or a case")->required();
  add_scenario_options(explain, arguments);
  explain.add_flag("--graphviz,--dot", arguments.graphviz, "Print a graph for Graphviz's dot")
      ->excludes("--json");

  app.add_subcommand("list", "List the committers, properties, settings, knobs, faults and probes");
}

/// Throws for the first word that `app` or its command did not understand.
void refuse_leftovers(const CLI::App& app) {
  if (const auto words = app.remaining(); !words.empty()) {
    std::vector<std::string> known;
    const bool is_option = words.front().starts_with('-');
    if (is_option) {
      for (const CLI::Option* option : app.get_options()) {
        if (option->nonpositional()) known.push_back(option->get_name());
      }
    } else {
      for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
    }
    if (is_option && app.get_parent() == nullptr && !app.get_subcommands().empty()) {
      throw faults::BadInput(
          fmt::format("the option \"{}\" must come after the command", words.front()));
    }
    const std::string word =
        words.front().substr(0, is_option ? words.front().find('=') : std::string::npos);
    if (!is_option && app.get_parent() != nullptr)
      throw faults::BadInput(fmt::format("unexpected argument \"{}\"", word));
    throw faults::BadInput(fmt::format("unknown {} \"{}\"; {}", is_option ? "option" : "command",
                                       word, faults::suggest_name(word, known)));
  }
  for (const CLI::App* command : app.get_subcommands()) refuse_leftovers(*command);
}

CommandResult execute(std::vector<std::string> words, const Registry& registry) {
  Arguments arguments;
  arguments.program = words.at(0);
  CLI::App app(
      "Attacks a simulated query engine with faults, and checks that no aborted or zombie output "
      "becomes visible.",
      arguments.program);
  describe_commands(app, arguments);
  try {
    app.parse(std::vector<std::string>(words.rbegin(), words.rend() - 1));
  } catch (const CLI::CallForHelp&) {
    return {app.help()};
  } catch (const CLI::CallForVersion& version) {
    return {std::string(version.what()) + '\n'};
  } catch (const CLI::ParseError& error) {
    throw faults::BadInput(fmt::format("{}; see --help", error.what()));
  }
  refuse_leftovers(app);
  if (app.got_subcommand("run")) return run_command(arguments, registry);
  if (app.got_subcommand("replay")) return replay_command(arguments, registry);
  if (app.got_subcommand("explain")) return explain_command(arguments, registry);
  if (app.got_subcommand("list")) return list_command(registry);
  throw faults::BadInput("a command is needed: run, replay, explain or list; see --help");
}

}  // namespace

int run_command_line(std::vector<std::string> words, const Registry& registry, std::ostream& out,
                     std::ostream& err) {
  const bool wants_json = std::find(words.begin(), words.end(), "--json") != words.end();
  const auto failure = [&](const std::exception& error, reports::ExitStatus status) {
    err << "revenant: " << reports::printable(error.what()) << '\n';
    return CommandResult{wants_json ? reports::error_json(error.what()) : "", status};
  };
  CommandResult result;
  try {
    result = execute(std::move(words), registry);
  } catch (const faults::BadInput& error) {
    result = failure(error, reports::ExitStatus::bad_input);
  } catch (const std::exception& error) {
    result = failure(error, reports::ExitStatus::broken);
  }
  if (!(out << result.output << std::flush) && result.status == reports::ExitStatus::as_expected) {
    result = failure(std::runtime_error("cannot write to standard output"),
                     reports::ExitStatus::bad_input);
  }
  return static_cast<int>(result.status);
}

}  // namespace revenant::scenarios
