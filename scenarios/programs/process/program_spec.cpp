#include "scenarios/programs/process/program_spec.h"

#include <cstdlib>
#include <sstream>

#include <unistd.h>

namespace revenant::scenarios {

std::optional<std::filesystem::path> executable_of(const ProgramSpec& program) {
  const std::string& name = program.command.at(0);
  const auto can_run = [](const std::filesystem::path& file) {
    std::error_code error;
    return std::filesystem::is_regular_file(file, error) && access(file.c_str(), X_OK) == 0;
  };
  if (name.find('/') != std::string::npos)
    return can_run(program.directory / name) ? std::optional(program.directory / name)
                                             : std::nullopt;
  const char* search_path = std::getenv("PATH");
  std::istringstream folders(search_path == nullptr ? "/usr/bin:/bin" : search_path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path file = std::filesystem::absolute(folder.empty() ? "." : folder) / name;
    if (can_run(file)) return file;
  }
  return std::nullopt;
}

}  // namespace revenant::scenarios
