#include "scenarios/starters/starters.h"

#include <array>
#include <fstream>

#include <fmt/format.h>

#include "faults/input/read_file.h"
#include "scenarios/spec/embedded_files.h"

extern "C" const char revenant_examples[];  // NOLINT(modernize-avoid-c-arrays): see the CMake.

namespace revenant::scenarios {
namespace {

struct Template {
  std::string_view kind;
  std::string_view source;       ///< A folder of scenarios/library.
  std::string_view destination;  ///< From the current folder.
  std::string_view advice;       ///< {0} is the command.
};

constexpr auto kTemplates = std::to_array<Template>({
    {"table", "starters/table/", "",
     R"(wrote driver.py, which puts delta-rs under test, and the scenario table.json.
Your library takes its place in driver.py. To try it as it is:

    pip install deltalake==1.5.0 pyarrow
    {0} run table.json --seeds 10
)"},
    {"spark", "starters/spark/", "",
     R"(wrote job.py, a PySpark job that overwrites a partition; before.py, which makes the table that it
finds; and the scenario spark.json. Your job takes the place of job.py. With a JDK 17:

    pip install pyspark==4.1.2
    {0} explore spark.json
)"},
    {"committer", "starters/committer/", "",
     R"(wrote main.cpp, a committer with a flaw; CMakeLists.txt; and scenario.json. It links Revenant's C++
library: that of the Debian package, or with -DREVENANT_SOURCE=FOLDER that of a checkout.

    cmake -B build
    cmake --build build
    build/mine run scenario.json --seeds 2000
)"},
    {"examples", "", "examples/",
     R"(wrote the folder examples. Each scenario in it begins with what it shows. Try:

    {0} run examples/orders.json --seeds 1000 --set committer=lifespan-rename
)"},
});

}  // namespace

Starter starter_for(const std::string& what, const std::vector<std::string>& assignments,
                    const std::string& command, const Registry& registry) {
  const auto* chosen = std::ranges::find(kTemplates, what, &Template::kind);
  if (std::error_code error; chosen == kTemplates.end()) {
    if (std::filesystem::is_regular_file(what, error))
      return csv_starter(what, assignments, command, registry);
    throw faults::BadInput(
        "there is no file \"{}\"; give a CSV file, or one of: table, spark, committer, examples",
        what);
  }
  if (!assignments.empty()) throw faults::BadInput("--set: only a CSV file's starter takes it");
  Starter starter{{}, fmt::format(fmt::runtime(chosen->advice), command)};
  for (const auto& [name, bytes] : embedded_files(revenant_examples)) {
    if (name.starts_with(chosen->source))
      starter.files.emplace(
          std::string(chosen->destination).append(name.substr(chosen->source.size())), bytes);
  }
  return starter;
}

void write_starter(const Starter& starter) {
  namespace fs = std::filesystem;
  std::error_code error;
  std::vector<fs::path> absent;
  for (const auto& [path, content] : starter.files) {
    if (!fs::exists(fs::symlink_status(path, error)))
      absent.emplace_back(path);
    else if (fs::file_size(path, error) != content.size() || faults::read_file(path, 16) != content)
      throw faults::BadInput(
          "{} is there already, so nothing was written; move it, or use an empty folder", path);
  }
  for (const fs::path& path : absent) {
    fs::create_directories(fs::absolute(path).parent_path(), error);
    if (!(std::ofstream(path, std::ios::binary) << starter.files.at(path) << std::flush))
      throw faults::BadInput("cannot write {}: {}", path.string(), std::strerror(errno));
    if (path.extension() == ".sh")
      fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
  }
}

}  // namespace revenant::scenarios
