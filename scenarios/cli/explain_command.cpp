#include "faults/input/bad_input.h"
#include "scenarios/cli/commands.h"
#include "scenarios/query/load/scenario_file.h"
#include "scenarios/query/run/plan_formats.h"

namespace revenant::scenarios {

CommandResult explain_command(const Arguments& arguments, const Registry& registry) {
  const ScenarioFile file(arguments.file, arguments.assignments);
  const Scenario scenario = read_scenario(file.scenario(), file.folder(), registry);
  if (scenario.protocol)
    throw faults::BadInput(arguments.file + " runs no query, so it has no plan");
  if (arguments.json) return {plans_as_json(scenario.jobs)};
  return {arguments.graphviz ? plans_as_graphviz(scenario.jobs) : plans_as_text(scenario.jobs)};
}

}  // namespace revenant::scenarios
