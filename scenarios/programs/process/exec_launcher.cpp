#include <array>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <sstream>

#include <fmt/core.h>
#include <unistd.h>

#include "scenarios/programs/process/launcher.h"

namespace revenant::scenarios {
namespace {

// A list of what to hold back would miss some cloud's variable.
constexpr auto kInherited = std::to_array<const char*>(
    {"PATH", "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME",
     "PYTHONUSERBASE", "PYENV_ROOT", "PYENV_VERSION", "VIRTUAL_ENV", "CONDA_PREFIX", "JAVA_HOME",
     "CLASSPATH", "NODE_PATH", "GEM_HOME", "GEM_PATH", "DOTNET_ROOT"});

std::vector<std::string> environment_for(const Launch& launch) {
  std::vector<std::string> entries = launch.environment;
  entries.insert(entries.end(), {"HOME=" + launch.home, "TMPDIR=" + launch.home, "TZ=UTC",
                                 "PYTHONHASHSEED=0", "PYTHONUNBUFFERED=1"});
  for (const char* name : kInherited) {
    if (const char* value = std::getenv(name)) entries.push_back(std::string(name) + '=' + value);
  }
  // Where `pip install --user` puts packages.
  if (const char* own_home = std::getenv("HOME");
      own_home != nullptr && std::getenv("PYTHONUSERBASE") == nullptr)
    entries.push_back(std::string("PYTHONUSERBASE=") + own_home + "/.local");
  return entries;
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (std::string& text : texts) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

class ExecLauncher final : public Launcher {
 public:
  ExecLauncher(std::vector<std::string> command, std::filesystem::path directory)
      : command_(std::move(command)), directory_(std::move(directory)) {}

  void become_program(const Launch& launch) const override {
    const std::string file = executable().value_or(command_.at(0));
    std::vector<std::string> words = command_;
    std::vector<std::string> environment = environment_for(launch);
    if (chdir(directory_.c_str()) == 0)
      execve(file.c_str(), pointers_to(words).data(), pointers_to(environment).data());
    std::perror(("cannot start " + file).c_str());
  }

  [[nodiscard]] std::string obstacle() const override {
    if (executable()) return "";
    return fmt::format(
        "there is no executable file \"{}\" {}", command_.at(0),
        command_.at(0).find('/') == std::string::npos ? "on PATH" : "from " + directory_.string());
  }

 private:
  [[nodiscard]] std::optional<std::filesystem::path> executable() const {
    const std::string& name = command_.at(0);
    const auto can_run = [](const std::filesystem::path& file) {
      std::error_code error;
      return std::filesystem::is_regular_file(file, error) && access(file.c_str(), X_OK) == 0;
    };
    if (name.find('/') != std::string::npos)
      return can_run(directory_ / name) ? std::optional(directory_ / name) : std::nullopt;
    const char* search_path = std::getenv("PATH");
    std::istringstream folders(search_path == nullptr ? "/usr/bin:/bin" : search_path);
    for (std::string folder; std::getline(folders, folder, ':');) {
      std::filesystem::path file = std::filesystem::absolute(folder.empty() ? "." : folder) / name;
      if (can_run(file)) return file;
    }
    return std::nullopt;
  }

  std::vector<std::string> command_;
  std::filesystem::path directory_;
};

}  // namespace

std::shared_ptr<const Launcher> exec_launcher(std::vector<std::string> command,
                                              std::filesystem::path directory) {
  return std::make_shared<ExecLauncher>(std::move(command), std::move(directory));
}

}  // namespace revenant::scenarios
