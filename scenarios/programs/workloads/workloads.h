#pragma once

#include "engine/commit/committer.h"
#include "scenarios/programs/process/program_spec.h"
#include "scenarios/programs/workloads/table_workload.h"
#include "scenarios/spec/protocol.h"

/// What a real program can be made to do.
namespace revenant::scenarios {

/// `writers` processes of `program` change one table side by side. What `pinned` leaves open, each
/// seed generates from the program's declaration.
[[nodiscard]] Protocol competing_writers(std::shared_ptr<const ProgramSpec> program,
                                         std::size_t writers, const PinnedWorkload& pinned);

/// The committer whose every step `program` runs, in one process for each half.
[[nodiscard]] engine::CommitterType program_committer(std::shared_ptr<const ProgramSpec> program,
                                                      engine::CommitterTraits traits);

}  // namespace revenant::scenarios
