#include "tests/programs/program_rig.h"

#include <sstream>

namespace revenant::testing {

void ProgramRig::write_scenario(std::vector<std::string> command, const nlohmann::json& changes) {
  command.front() = source_path("tests/programs/scripts/" + command.front());
  command.insert(command.begin(), {"python3", "-B"});
  nlohmann::json scenario{{"committer", {{"command", command}, {"writers", 1}}},
                          {"faults", "none"},
                          {"check", "commits-once"}};
  scenario.merge_patch(changes);
  program.folder.write("scenario.json", scenario.dump());
  program.folder.write("notes", "");
}

Finished ProgramRig::replay(std::vector<std::string> more_words) const {
  more_words.insert(more_words.begin(), {"replay", "scenario.json", "--seed=1", "--allow-command"});
  return program.run(more_words);
}

std::vector<std::string> ProgramRig::notes() const {
  std::vector<std::string> lines;
  std::istringstream text(content_of(program.folder.path("notes")));
  for (std::string line; std::getline(text, line);) lines.push_back(line);
  return lines;
}

void ProgramRig::require_installed(const std::string& folder) {
  if (std::filesystem::exists(source_path("build/" + folder + "/installed"))) return;
  ASSERT_EQ(std::getenv("CI"), nullptr) << "build/" << folder << " is not installed";
  GTEST_SKIP() << "./dev test installs build/" << folder << " if micromamba is on PATH";
}

nlohmann::json fault_at(const std::string& kind, const std::string& scope,
                        const std::string& operation, const std::string& moment) {
  return {{"fault", kind},
          {"at", {{"scope", scope}, {"operation", operation}, {"ordinal", 1}, {"moment", moment}}}};
}

}  // namespace revenant::testing
