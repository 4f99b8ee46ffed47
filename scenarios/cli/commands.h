#pragma once

#include "scenarios/cli/parser.h"
#include "scenarios/cli/printing.h"

/// Each parses its options, has the work done elsewhere, and says what to print. docs/commands.md
/// describes them.
namespace revenant::scenarios {

CommandResult init_command(Parser& parser, const Registry& registry);
CommandResult run_command(Parser& parser, const Registry& registry);
CommandResult replay_command(Parser& parser, const Registry& registry);
CommandResult explore_command(Parser& parser, const Registry& registry);
CommandResult fuzz_command(Parser& parser, const Registry& registry);
CommandResult matrix_command(Parser& parser, const Registry& registry);
CommandResult study_command(Parser& parser, const Registry& registry);
CommandResult merge_command(Parser& parser, const Registry& registry);
CommandResult bugs_command(Parser& parser, const Registry& registry);
CommandResult sizing_command(Parser& parser, const Registry& registry);
CommandResult conform_command(Parser& parser, const Registry& registry);
CommandResult explain_command(Parser& parser, const Registry& registry);
CommandResult list_command(Parser& parser, const Registry& registry);

}  // namespace revenant::scenarios
