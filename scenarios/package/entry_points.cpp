#include <cerrno>
#include <iostream>
#include <sstream>

#include <revenant/main.h>
#include <revenant/sweep.h>

#include "faults/input/bad_input.h"
#include "model/data/value_text.h"
#include "reports/text/terminal_text.h"
#include "scenarios/campaign/sweeps.h"
#include "scenarios/cli/ci_environment.h"
#include "scenarios/cli/command_line.h"
#include "scenarios/cli/option_values.h"
#include "scenarios/package/adapters.h"
#include "scenarios/spec/scenario_file.h"

namespace revenant {
namespace {

scenarios::CommandResult run_or_replay(const Sweep& sweep, const scenarios::Registry& registry) {
  constexpr scenarios::PrintOptions kForATest{.tells_github = false};
  scenarios::WorkOptions options;
  options.program = program_invocation_name;
  options.test_command = reports::shell_word(options.program) +
                         (sweep.rerun_arguments.empty() ? "" : " ") + sweep.rerun_arguments;
  options.out = sweep.out;
  const auto replay = [&](const std::string& path) {
    scenarios::ReplayRequest request;
    static_cast<scenarios::WorkOptions&>(request) = options;
    request.paths = {path};
    return print_replay(request, registry, kForATest);
  };
  if (const auto path = scenarios::environment_variable("REVENANT_CASE")) return replay(*path);
  options.assignments = sweep.set;
  scenarios::RunRequest request{{options}, {sweep.scenario}};
  if (model::trimmed(sweep.scenario).starts_with('{'))
    request.text = std::exchange(request.paths.front(), "the scenario");
  else if (!std::filesystem::is_directory(sweep.scenario) &&
           scenarios::ScenarioFile(sweep.scenario, {}).is_case())
    return replay(sweep.scenario);
  if (sweep.seeds == 0)
    throw faults::BadInput("a sweep needs at least one seed, or it could not fail");
  request.seeds.count = sweep.seeds;
  if (const auto seed = scenarios::environment_variable("REVENANT_SEED"))
    request.seeds = {scenarios::parse_number("REVENANT_SEED", *seed), 1};
  return print_campaign(run_scenarios(request, registry), request.files,
                        {.verbose = sweep.verbose, .tells_github = false});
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
