#pragma once

#include "scenarios/cli/arguments.h"

namespace CLI {
class App;
}  // namespace CLI

namespace revenant::scenarios {

/// Gives `app` every command and option. Parsing then fills in `arguments`.
void describe_commands(CLI::App& app, Arguments& arguments);

}  // namespace revenant::scenarios
