#include "scenarios/campaign/options.h"

#include <fmt/core.h>

#include "reports/text/terminal_text.h"

namespace revenant::scenarios {

std::string WorkOptions::command_line(std::string_view command, const std::string& file) const {
  std::string start = fmt::format("{} {}", reports::shell_word(program), command);
  if (hang_after != PoolOptions{}.hang_after)
    start += " --hang-after " + sim::format_duration(hang_after);
  return file.empty()
             ? start
             : start + ' ' + reports::shell_word(file.starts_with('-') ? "./" + file : file);
}

std::string WorkOptions::replay_line(const std::string& file, bool needs_consent) const {
  if (!test_command)
    return command_line("replay", file) + (needs_consent ? " --allow-command" : "");
  if (needs_consent)
    return fmt::format("revenant replay {} --allow-command", reports::shell_word(file));
  return fmt::format("REVENANT_CASE={} {}", reports::shell_word(file), *test_command);
}

std::string WorkOptions::assignments_text() const {
  std::string text;
  for (const std::string& assignment : assignments)
    text += " --set " + reports::shell_word(assignment);
  return text;
}

}  // namespace revenant::scenarios
