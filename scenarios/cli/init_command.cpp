#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "reports/text/terminal_text.h"
#include "scenarios/cli/commands.h"
#include "scenarios/starters/starters.h"

namespace revenant::scenarios {

CommandResult init_command(Parser& parser, const Registry& registry) {
  std::string what;
  std::vector<std::string> assignments;
  parser.command()
      .add_option("WHAT", what, "A CSV file, or one of: table, spark, committer, examples")
      ->required();
  parser
      .add_list("--set", "KEY=VALUE", "Say how to read the CSV file, such as encoding=windows-1252",
                assignments)
      ->allow_extra_args(false);
  parser.parse();
  const Starter starter = starter_for(
      what, assignments, reports::shell_word(parser.command().get_parent()->get_name()), registry);
  write_starter(starter);
  return {reports::printable(starter.advice)};
}

}  // namespace revenant::scenarios
