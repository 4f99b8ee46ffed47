#pragma once

#include <filesystem>

#include "faults/workload/input.h"
#include "scenarios/query/load/query_scenario.h"
#include "scenarios/spec/scenario_file.h"

namespace revenant::scenarios {

/// A scenario with the rows of its tables, as something to shrink and to put into a case.
///
/// Its text holds the rows themselves, up to `kMostInlineValues` and `kMostInlineBytes`. Past that
/// a table stays the recipe or the file that it came from, as seen from the folder `destination`.
/// `registry` must outlive it. Its runs offer no files.
[[nodiscard]] std::shared_ptr<const faults::Input> query_input(
    const ScenarioFile& file, GivenRows rows, const std::filesystem::path& destination,
    const Registry& registry,
    std::uint64_t calibration_runs = faults::RunConfig{}.calibration_runs);

/// Loads or generates the rows of each table. Throws `BadInput`.
[[nodiscard]] GivenRows rows_of(const ScenarioFile& file);

inline constexpr std::size_t kMostInlineValues = 60'000;
inline constexpr std::size_t kMostInlineBytes = std::size_t{2} << 20U;

}  // namespace revenant::scenarios
