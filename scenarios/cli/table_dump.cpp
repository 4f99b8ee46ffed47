#include "scenarios/cli/table_dump.h"

#include <fmt/format.h>

#include "faults/plan/bad_input.h"
#include "scenarios/runner/output_files.h"

namespace revenant::scenarios {

void check_dump_folder(const std::filesystem::path& folder, const Loaded& loaded) {
  check_writable(folder);
  for (const auto& [name, input] : loaded.scenario.tables) {
    for (const auto& output : loaded.workload.outputs()) {
      if (std::error_code absent;
          std::filesystem::equivalent(folder / output.first, input.file, absent))
        throw faults::BadInput(fmt::format(
            "--dump would replace the input {}; choose another folder", input.file.string()));
    }
  }
}

void dump_tables(const Parcel& run, sim::Seed seed, const std::filesystem::path& folder,
                 reports::Report& report) {
  noting_failure(report, [&] {
    for (const sim::Artifact& table : run.artifacts) {
      const std::filesystem::path path = folder / table.file_name;
      if (!table.error.empty()) {
        throw faults::BadInput(
            fmt::format("cannot write {}: in seed {}, {}", path.string(), raw(seed), table.error));
      }
      write_atomically(path, table.content);
      report.notes.push_back(
          fmt::format("wrote {} from seed {}, in which {}", path.string(), raw(seed),
                      run.summary.jobs_failed == 0 ? "every job succeeded" : "a job failed"));
    }
  });
}

}  // namespace revenant::scenarios
