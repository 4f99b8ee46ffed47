#pragma once

#include "scenarios/cli/reporting.h"

namespace revenant::scenarios {

/// The files that `--dump` and `--cache-trace` ask for.

[[nodiscard]] inline bool wants_run_files(const Arguments& arguments) {
  return arguments.dump || arguments.cache_trace;
}

/// Throws `BadInput` if one could not be written, or would replace an input.
void check_run_files(const Arguments& arguments, const Loaded& loaded);

/// Writes those of `run`, and notes in `report` how that went.
void write_run_files(const Parcel& run, sim::Seed seed, const Arguments& arguments,
                     reports::Report& report);

}  // namespace revenant::scenarios
