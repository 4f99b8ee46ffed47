#include "scenarios/campaign/run_files.h"

#include <tuple>

#include <fmt/format.h>

#include "faults/input/bad_input.h"
#include "reports/text/terminal_text.h"
#include "scenarios/campaign/output_files.h"
#include "scenarios/query/run/exports.h"

namespace revenant::scenarios {
namespace {

using Paths = std::vector<std::filesystem::path>;

void check_output(const char* option, const std::filesystem::path& file, const OutputKind& kind,
                  const Paths& inputs) {
  for (const std::filesystem::path& input : inputs) {
    if (std::error_code absent; std::filesystem::equivalent(file, input, absent))
      throw faults::BadInput("{} would replace the input {}; choose another place", option,
                             input.string());
  }

  try {
    check_replaceable(file, kind);
  } catch (const faults::BadInput& error) {
    throw faults::BadInput("{}: {}", option, error.what());
  }
}

OutputKind kind_of(const properties::Artifact& artifact) {
  if (artifact.file_name == kCacheTraceArtifact) return outputs::cache_trace;
  if (artifact.file_name.find('/') == std::string::npos)
    return OutputKind::dump_like(artifact.content);
  return model::is_manifest(artifact.file_name) ? outputs::manifest : outputs::partition;
}

/// Returns the note to give, if any.
std::string write_artifact(const properties::Artifact& artifact, const std::filesystem::path& path,
                           sim::Seed seed, const std::optional<reports::Gap>& gap) {
  const bool is_told = kind_of(artifact).name != outputs::partition.name;
  std::string flaw;
  if (!artifact.is_whole)
    flaw = fmt::format("a job failed in seed {}", raw(seed));
  else if (gap && gap->kind == reports::Gap::Kind::scenario)
    flaw = gap->reason;
  if (std::error_code absent; !flaw.empty() && std::filesystem::exists(path, absent))
    return is_told ? fmt::format("! kept the earlier {}, since {}", path.string(), flaw) : "";
  if (!artifact.error.empty())
    throw faults::BadInput("cannot write {}: in seed {}, {}", path.string(), raw(seed),
                           artifact.error);
  if (const auto backup = write_output(path, kind_of(artifact), artifact.content))
    return fmt::format("wrote {} (the file that was there is now {}) from seed {}", path.string(),
                       backup->string(), raw(seed));
  return is_told ? fmt::format("wrote {} from seed {}", path.string(), raw(seed)) : "";
}

}  // namespace

std::string formulas_note(std::uint64_t formulas, const std::string& path) {
  return fmt::format(
      "! {} in {} got an apostrophe in front, so that no spreadsheet runs a formula; --exact-csv "
      "writes the exact bytes",
      reports::counted(formulas, "value"), path);
}

void check_report_files(const OutputFiles& files, const Paths& inputs) {
  std::map<std::filesystem::path, const char*> options;
  for (const auto& [option, name, kind] :
       {std::tuple("--cache-trace", files.cache_trace, outputs::cache_trace),
        std::tuple("--html", files.html, outputs::page),
        std::tuple("--junit", files.junit, outputs::junit),
        std::tuple("--perfetto", files.perfetto, outputs::chrome_trace),
        std::tuple("--csv", files.csv, outputs::study_table)}) {
    if (!name) continue;
    const std::filesystem::path file = *name;
    if (std::error_code absent;
        !file.has_filename() ||
        (std::filesystem::exists(file, absent) && !std::filesystem::is_regular_file(file, absent)))
      throw faults::BadInput("{}: \"{}\" is not the name of a file", option, *name);
    check_writable(file.has_parent_path() ? file.parent_path() : ".");
    check_output(option, file, kind, inputs);
    if (const auto [other, is_new] =
            options.emplace(std::filesystem::weakly_canonical(absolute(file)), option);
        !is_new)
      throw faults::BadInput("{} and {} name the same file", other->second, option);
  }
}

void check_dumps(const std::filesystem::path& folder,
                 const std::vector<properties::Artifact>& blanks, const Paths& inputs) {
  for (const properties::Artifact& blank : blanks)
    check_output("--dump", folder / blank.file_name, kind_of(blank), inputs);
}

void write_run_files(const ReplayResult& run, sim::Seed seed, const OutputFiles& files,
                     reports::Report& report) {
  noting_failure(report, [&] {
    for (const properties::Artifact& artifact : run.artifacts) {
      const std::string& name = artifact.file_name;
      const bool is_trace = name == kCacheTraceArtifact;
      const std::optional<std::string>& place = is_trace ? files.cache_trace : files.dump;
      if (!place) continue;
      const std::filesystem::path path =
          is_trace ? std::filesystem::path(*place) : std::filesystem::path(*place) / name;
      std::string note = write_artifact(artifact, path, seed, report.inconclusive());
      const bool is_written = note.starts_with("wrote");
      if (is_written)
        note += run.summary.jobs_failed == 0 ? ", in which every job succeeded"
                                             : ", in which a job failed";
      if (!note.empty()) report.notes.push_back(std::move(note));
      if (is_written && artifact.formulas > 0)
        report.notes.push_back(formulas_note(artifact.formulas, path));
    }
  });
}

}  // namespace revenant::scenarios
