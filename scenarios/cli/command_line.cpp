#include "scenarios/cli/command_line.h"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/CLI.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include "faults/input/bad_input.h"
#include "reports/formats/ci_formats.h"
#include "reports/formats/json_report.h"
#include "reports/text/terminal_text.h"
#include "scenarios/cli/ci_environment.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/out_of_memory.h"

namespace revenant::scenarios {
namespace {

struct Command {
  const char* name;
  CommandResult (*run)(Parser&, const Registry&);
  const char* summary;
};

constexpr auto kCommands = std::to_array<Command>({
    {"init", init_command,
     "Write a starter that runs: for a CSV file, a table library, a Spark job or a C++ committer"},
    {"run", run_command, "Run a scenario under many seeds and judge every run"},
    {"replay", replay_command, "Run a case, or a scenario's seed, again and tell its story"},
    {"explore", explore_command, "Try every placement of up to K faults in a scenario"},
    {"fuzz", fuzz_command, "Run generated scenarios: tables, queries, settings and faults"},
    {"matrix", matrix_command, "Search every committer on every store, and give the verdicts"},
    {"study", study_command,
     "Run the same seeds at each point of a grid, and compare success, time and cost"},
    {"merge", merge_command, "Join the shards of a sweep into its one result"},
    {"bugs", bugs_command, "List the planted bugs, or test the search on them"},
    {"sizing", sizing_command,
     "Give a cache trace's hit ratio at every cache size, for LRU and Belady's rule"},
    {"conform", conform_command,
     "Compare the simulated S3 with a real server, on random operations"},
    {"explain", explain_command,
     "Show a scenario's sections and stages, and why each runs as it does"},
    {"list", list_command, "List the committers, properties, settings, knobs, faults and probes"},
});

CommandResult execute(const std::vector<std::string>& words, const Registry& registry) {
  CLI::App app(
      "Tests whether a writer of tables can lose, double or leak rows when machines and stores "
      "fail.",
      words.at(0));
  app.set_version_flag("--version",
                       fmt::format("revenant {} ({})", version_number(), build_commit()));
  app.footer(
      "Exit status: 0 as expected, 1 a violation, 2 bad input, 3 inconclusive, a run that broke or "
      "a stale case, 130 interrupted.");
  app.allow_extras();
  app.require_subcommand(0, 1);
  for (const Command& command : kCommands) app.add_subcommand(command.name, command.summary);
  try {
    for (const std::string& word : std::span(words).subspan(1)) {
      const auto* command = std::ranges::find(kCommands, word, &Command::name);
      if (command == kCommands.end()) continue;
      Parser parser(app, *app.get_subcommand(word), words);
      return command->run(parser, registry);
    }
    Parser(app, app, words).parse();
  } catch (const CLI::CallForHelp&) {
    return {app.help()};
  } catch (const CLI::CallForVersion& version) {
    return {std::string(version.what()) + '\n'};
  }
  throw faults::BadInput(
      "a command is needed: init, run, replay, explore, fuzz, matrix, study, merge, bugs, explain, "
      "sizing, conform or list; see --help");
}

// The runner reads commands from both streams, and JSON must stay alone on its own.
void prepare_for_github(CommandResult& result, bool is_json) {
  result.output = is_json ? reports::json_without_github_commands(result.output)
                          : reports::without_github_commands(result.output);
  result.errors = reports::without_github_commands(result.errors);
  result.failing_seeds = reports::without_github_commands(result.failing_seeds);
  (is_json ? result.errors : result.output) += result.annotations;
}

}  // namespace

int report_command(const std::function<CommandResult()>& command, bool wants_json,
                   std::ostream& out, std::ostream& err) {
  const auto failure = [&](const std::exception& error, reports::ExitStatus status) {
    return CommandResult{.output = wants_json ? reports::error_json(error.what()) : "",
                         .status = status,
                         .errors = "revenant: " + reports::printable(error.what()) + '\n'};
  };
  CommandResult result;
  try {
    result = command();
  } catch (const faults::BadInput& error) {
    result = failure(error, reports::ExitStatus::bad_input);
  } catch (const std::exception& error) {
    result = failure(error, reports::ExitStatus::broken);
  }
  if (is_on_github()) prepare_for_github(result, wants_json);
  if (!(out << result.output << std::flush)) {
    err << "revenant: cannot write to standard output\n" << result.failing_seeds;
    if (result.status == reports::ExitStatus::as_expected)
      result.status = reports::ExitStatus::bad_input;
  } else if (result.when_printed) {
    result.when_printed();
  }
  err << result.errors;
  return static_cast<int>(result.status);
}

int run_command_line(std::vector<std::string> words, const std::function<Registry()>& make_registry,
                     std::ostream& out, std::ostream& err) {
  survive_file_size_limit();
  const bool wants_json = std::ranges::find(words, "--json") != words.end();
  exit_when_out_of_memory(wants_json ? reports::error_json(std::string(kOutOfMemory)) : "");
  return report_command([&] { return execute(words, make_registry()); }, wants_json, out, err);
}

}  // namespace revenant::scenarios
