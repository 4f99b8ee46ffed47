#pragma once

#include "scenarios/programs/process/program_spec.h"
#include "scenarios/spec/protocol.h"

namespace revenant::scenarios {

/// Each of `writers` processes of `program` appends rows of its own to one table, all at once. A
/// reader then says what is there.
[[nodiscard]] Protocol competing_writers(std::shared_ptr<const ProgramSpec> program,
                                         std::size_t writers);

}  // namespace revenant::scenarios
