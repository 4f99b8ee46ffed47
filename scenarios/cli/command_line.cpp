#include "scenarios/cli/command_line.h"

#include <algorithm>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include "faults/input/bad_input.h"
#include "reports/formats/ci_formats.h"
#include "reports/formats/json_report.h"
#include "reports/text/terminal_text.h"
#include "scenarios/cli/ci_environment.h"
#include "scenarios/cli/commands.h"
#include "scenarios/cli/grammar.h"
#include "scenarios/runner/console.h"
#include "scenarios/runner/out_of_memory.h"

namespace revenant::scenarios {
namespace {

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
  if (app.got_subcommand("explore")) return explore_command(arguments, registry);
  if (app.got_subcommand("fuzz")) return fuzz_command(arguments, registry);
  if (app.got_subcommand("matrix")) return matrix_command(arguments, registry);
  if (app.got_subcommand("study")) return study_command(arguments, registry);
  if (app.got_subcommand("merge")) return merge_command(arguments, registry);
  if (app.got_subcommand("explain")) return explain_command(arguments, registry);
  if (app.got_subcommand("bugs")) return bugs_command(arguments, registry);
  if (app.got_subcommand("sizing")) return sizing_command(arguments);
  if (app.got_subcommand("conform")) return conform_command(arguments);
  if (app.got_subcommand("list")) return list_command(registry);
  throw faults::BadInput(
      "a command is needed: run, replay, explore, fuzz, matrix, study, merge, bugs, explain, "
      "sizing, conform or list; see --help");
}

// The runner reads commands from both streams, and JSON must stay alone on its own.
void prepare_for_github(CommandResult& result, bool is_json) {
  result.output = is_json ? reports::json_without_github_commands(result.output)
                          : reports::without_github_commands(result.output);
  result.aside = reports::without_github_commands(result.aside);
  result.failing_seeds = reports::without_github_commands(result.failing_seeds);
  (is_json ? result.aside : result.output) += result.annotations;
}

}  // namespace

int report_command(const std::function<CommandResult()>& command, bool wants_json,
                   std::ostream& out, std::ostream& err) {
  const auto failure = [&](const std::exception& error, reports::ExitStatus status) {
    return CommandResult{.output = wants_json ? reports::error_json(error.what()) : "",
                         .status = status,
                         .aside = "revenant: " + reports::printable(error.what()) + '\n'};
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
  err << result.aside;
  return static_cast<int>(result.status);
}

int run_command_line(std::vector<std::string> words, const std::function<Registry()>& make_registry,
                     std::ostream& out, std::ostream& err) {
  survive_file_size_limit();
  const bool wants_json = std::find(words.begin(), words.end(), "--json") != words.end();
  exit_when_out_of_memory(wants_json ? reports::error_json(std::string(kOutOfMemory)) : "");
  return report_command([&] { return execute(std::move(words), make_registry()); }, wants_json, out,
                        err);
}

}  // namespace revenant::scenarios
