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

std::string WorkOptions::replay_line_beside(const std::filesystem::path& page,
                                            const std::string& file, bool needs_consent) const {
  namespace fs = std::filesystem;
  const auto from_page = [&](const fs::path& path) {
    const fs::path folder = fs::absolute(path).parent_path();
    return fs::proximate(folder, fs::absolute(page).parent_path()) / path.filename();
  };
  WorkOptions there = *this;
  // A bare name is looked up on PATH.
  if (program.find('/') != std::string::npos && !program.starts_with('/'))
    there.program = from_page(program);
  if (there.test_command)
    there.test_command->replace(0, reports::shell_word(program).size(),
                                reports::shell_word(there.program));
  return there.replay_line(from_page(file).lexically_normal(), needs_consent);
}

std::string WorkOptions::assignments_text() const {
  std::string text;
  for (const std::string& assignment : assignments)
    text += " --set " + reports::shell_word(assignment);
  return text;
}

}  // namespace revenant::scenarios
