#include <cerrno>
#include <iostream>
#include <sstream>

#include <revenant/main.h>
#include <revenant/sweep.h>

#include "faults/input/bad_input.h"
#include "model/data/value_text.h"
#include "reports/text/terminal_text.h"
#include "scenarios/cli/ci_environment.h"
#include "scenarios/cli/command_line.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/package/adapters.h"
#include "scenarios/query/load/scenario_file.h"

namespace revenant {
namespace {

scenarios::CommandResult run_or_replay(const Sweep& request, const scenarios::Registry& registry) {
  scenarios::Arguments arguments;
  arguments.program = program_invocation_name;
  arguments.test_command = reports::shell_word(arguments.program) +
                           (request.rerun_arguments.empty() ? "" : " ") + request.rerun_arguments;
  arguments.out = request.out;
  if (const auto path = scenarios::environment_variable("REVENANT_CASE")) {
    arguments.files = {*path};
    return replay_command(arguments, registry);
  }
  arguments.assignments = request.set;
  arguments.file = request.scenario;
  if (model::trimmed(request.scenario).starts_with('{')) {
    arguments.text = std::exchange(arguments.file, "the scenario");
  } else if (!std::filesystem::is_directory(arguments.file) &&
             scenarios::ScenarioFile(arguments.file, {}).is_case()) {
    arguments.files = {arguments.file};
    return replay_command(arguments, registry);
  }
  arguments.files = {arguments.file};
  if (request.seeds == 0)
    throw faults::BadInput("a sweep needs at least one seed, or it could not fail");
  arguments.seeds = std::to_string(request.seeds);
  arguments.seed = scenarios::environment_variable("REVENANT_SEED");
  if (arguments.seed) std::ignore = scenarios::parse_number("REVENANT_SEED", *arguments.seed);
  return run_command(arguments, registry);
}

}  // namespace

int main(int argc, const char* const* argv, const Registry& registry) {
  std::vector<std::string> words(argv, argv + argc);
  // A wrapper such as ./dev gives its own name, so that printed commands go through it too.
  if (const auto wrapper = scenarios::environment_variable("REVENANT_COMMAND"))
    words.at(0) = *wrapper;
  return scenarios::run_command_line(
      std::move(words), [&] { return scenarios::package::adapt(registry); }, std::cout, std::cerr);
}

SweepResult sweep(const Sweep& request, const Registry& registry) {
  SweepResult result;
  std::ostringstream report;
  result.status = scenarios::report_command(
      [&] {
        scenarios::CommandResult done = run_or_replay(request, scenarios::package::adapt(registry));
        result.violated = done.violated;
        return done;
      },
      false, report, report);
  result.report = report.str();
  return result;
}

}  // namespace revenant
