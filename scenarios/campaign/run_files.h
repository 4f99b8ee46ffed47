#pragma once

#include <filesystem>

#include "scenarios/campaign/options.h"
#include "scenarios/runner/replay.h"

namespace revenant::scenarios {

/// Throws `BadInput` if a single file that an option names, such as `--html`, could not be written,
/// or would replace one of `inputs` or a file of another kind.
void check_report_files(const OutputFiles& files,
                        const std::vector<std::filesystem::path>& inputs = {});

/// The same for the files like `blanks` that `--dump` would write into `folder`.
void check_dumps(const std::filesystem::path& folder,
                 const std::vector<properties::Artifact>& blanks,
                 const std::vector<std::filesystem::path>& inputs);

/// Says that so many texts in the CSV file at `path` were kept from being formulas.
[[nodiscard]] std::string formulas_note(std::uint64_t formulas, const std::string& path);

/// Writes what `--dump` and `--cache-trace` ask of `run`, and notes in `report` how that went. What
/// a failed job has left replaces no file.
void write_run_files(const ReplayResult& run, sim::Seed seed, const OutputFiles& files,
                     reports::Report& report);

}  // namespace revenant::scenarios
