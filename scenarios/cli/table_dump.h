#pragma once

#include "scenarios/cli/reporting.h"

namespace revenant::scenarios {

/// Throws `BadInput` if `--dump` could not write to `folder`, or would replace an input.
void check_dump_folder(const std::filesystem::path& folder, const Loaded& loaded);

/// Writes the output tables of `run`, and notes in `report` how that went.
void dump_tables(const Parcel& run, sim::Seed seed, const std::filesystem::path& folder,
                 reports::Report& report);

}  // namespace revenant::scenarios
