#include "scenarios/cli/run_files.h"

#include <fmt/format.h>

#include "faults/plan/bad_input.h"
#include "scenarios/runner/output_files.h"

namespace revenant::scenarios {
namespace {

using Paths = std::vector<std::filesystem::path>;

void refuse_to_replace_input(const char* option, const std::filesystem::path& output,
                             const Paths& inputs) {
  for (const std::filesystem::path& input : inputs) {
    if (std::error_code absent; std::filesystem::equivalent(output, input, absent))
      throw faults::BadInput(fmt::format("{} would replace the input {}; choose another place",
                                         option, input.string()));
  }
}

}  // namespace

void check_report_files(const Arguments& arguments, Paths inputs) {
  if (arguments.study.baseline) inputs.emplace_back(*arguments.study.baseline);
  std::map<std::filesystem::path, const char*> options;
  for (const auto& [option, name] :
       {std::pair("--cache-trace", arguments.cache_trace), std::pair("--html", arguments.html),
        std::pair("--junit", arguments.junit), std::pair("--perfetto", arguments.perfetto),
        std::pair("--csv", arguments.study.csv)}) {
    if (!name) continue;
    const std::filesystem::path file = *name;
    if (std::error_code absent;
        !file.has_filename() ||
        (std::filesystem::exists(file, absent) && !std::filesystem::is_regular_file(file, absent)))
      throw faults::BadInput(fmt::format("{}: \"{}\" is not the name of a file", option, *name));
    check_writable(file.has_parent_path() ? file.parent_path() : ".");
    refuse_to_replace_input(option, file, inputs);
    if (const auto [other, is_new] = options.emplace(absolute(file).lexically_normal(), option);
        !is_new)
      throw faults::BadInput(fmt::format("{} and {} name the same file", other->second, option));
  }
}

void check_run_files(const Arguments& arguments, const Loaded& loaded) {
  Paths inputs{loaded.file.path()};
  for (const auto& entry : loaded.scenario.tables)
    inputs.insert(inputs.end(), entry.second.files.begin(), entry.second.files.end());
  if (arguments.dump) {
    const std::filesystem::path folder = *arguments.dump;
    check_writable(folder);
    for (const std::string& name : loaded.engine_for("--dump").exports().file_names())
      refuse_to_replace_input("--dump", folder / name, inputs);
  }
  if (arguments.cache_trace && !loaded.scenario.has_relations)
    throw faults::BadInput("--cache-trace: the scenario has no relation, so nothing is cached");
  check_report_files(arguments, inputs);
}

void write_run_files(const Parcel& run, sim::Seed seed, const Arguments& arguments,
                     reports::Report& report) {
  noting_failure(report, [&] {
    for (const auto& [name, content, error] : run.artifacts) {
      const bool is_trace = name == kCacheTraceArtifact;
      const std::optional<std::string>& place = is_trace ? arguments.cache_trace : arguments.dump;
      if (!place) continue;
      const std::filesystem::path path =
          is_trace ? std::filesystem::path(*place) : std::filesystem::path(*place) / name;
      if (!error.empty())
        throw faults::BadInput(
            fmt::format("cannot write {}: in seed {}, {}", path.string(), raw(seed), error));
      write_atomically(path, content);
      const bool is_partition = name.find('/') != std::string::npos && !model::is_manifest(name);
      if (is_partition) continue;
      report.notes.push_back(
          fmt::format("wrote {} from seed {}, in which {}", path.string(), raw(seed),
                      run.summary.jobs_failed == 0 ? "every job succeeded" : "a job failed"));
    }
  });
}

}  // namespace revenant::scenarios
