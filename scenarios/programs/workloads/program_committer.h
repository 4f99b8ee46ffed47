#pragma once

#include "engine/commit/committer.h"
#include "scenarios/programs/process/program_spec.h"

namespace revenant::scenarios {

/// The committer whose every step `program` runs, in one process for each half.
[[nodiscard]] engine::CommitterType program_committer(std::shared_ptr<const ProgramSpec> program,
                                                      engine::CommitterTraits traits);

}  // namespace revenant::scenarios
