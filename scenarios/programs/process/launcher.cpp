#include "scenarios/programs/process/launcher.h"

#include <array>
#include <cstdlib>
#include <sstream>

#include <boost/algorithm/hex.hpp>
#include <unistd.h>

namespace revenant::scenarios {
namespace {

// A list of what to hold back would miss some cloud's variable.
constexpr auto kInherited = std::to_array<const char*>(
    {"PATH", "LANG", "LC_ALL", "LC_CTYPE", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONUSERBASE",
     "PYENV_ROOT", "PYENV_VERSION", "VIRTUAL_ENV", "CONDA_PREFIX", "JAVA_HOME", "CLASSPATH",
     "SPARK_HOME", "NODE_PATH", "GEM_HOME", "GEM_PATH", "DOTNET_ROOT"});

/// Those that all its processes have.
std::vector<std::string> shared_variables(const ProgramSpec& program) {
  const std::string folder = program.sandbox->folder().string() + '/';
  const char* python_path = std::getenv("PYTHONPATH");
  // With more workers, tokio's tasks race for random draws and for the order of requests.
  std::vector<std::string> entries{
      "TZ=UTC", "PYTHONHASHSEED=0", "PYTHONUNBUFFERED=1", "TOKIO_WORKER_THREADS=1",
      "PYTHONPATH=" + (python_path == nullptr ? "" : python_path + std::string(":")) + folder +
          "python"};
  // A JVM that is killed would leave a file in /tmp, for the next one to read.
  entries.emplace_back("JAVA_TOOL_OPTIONS=-XX:-UsePerfData");
  // Rust's clients load the system's certificates even for plain HTTP, which is most of their work.
  if (!program.wants_host_network)
    entries.insert(entries.end(), {"SSL_CERT_FILE=" + folder + "sandbox/no_authority.pem",
                                   "SSL_CERT_DIR=" + folder + "empty"});
  for (const char* name : kInherited) {
    if (const char* value = std::getenv(name)) entries.push_back(std::string(name) + '=' + value);
  }
  // Where `pip install --user` puts packages.
  if (const char* own_home = std::getenv("HOME");
      own_home != nullptr && std::getenv("PYTHONUSERBASE") == nullptr)
    entries.push_back(std::string("PYTHONUSERBASE=") + own_home + "/.local");
  return entries;
}

}  // namespace

pid_t execute_command(const ProgramSpec& program, const Supervised& place,
                      const std::vector<std::string>& variables) {
  std::vector<std::string> environment = shared_variables(program);
  environment.insert(environment.end(), variables.begin(), variables.end());
  return place.execute(program.directory, executable_of(program).value_or(program.command.at(0)),
                       program.command, environment);
}

std::string fresh_key() {
  std::string bytes(10, '\0');
  need(getentropy(bytes.data(), bytes.size()) == 0, "cannot draw an access key");
  return "R" + boost::algorithm::hex(bytes);
}

std::optional<std::filesystem::path> executable_of(const ProgramSpec& program) {
  const std::string& name = program.command.at(0);
  const auto can_run = [](const std::filesystem::path& file) {
    std::error_code error;
    return std::filesystem::is_regular_file(file, error) && access(file.c_str(), X_OK) == 0;
  };
  if (const std::filesystem::path file = program.directory / name;
      name.find('/') != std::string::npos)
    return can_run(file) ? std::optional(file) : std::nullopt;
  const char* search_path = std::getenv("PATH");
  std::istringstream folders(search_path == nullptr ? "/usr/bin:/bin" : search_path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::filesystem::path file = std::filesystem::absolute(folder.empty() ? "." : folder) / name;
    if (can_run(file)) return file;
  }
  return std::nullopt;
}

}  // namespace revenant::scenarios
