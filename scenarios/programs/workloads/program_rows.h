#pragma once

#include "faults/input/json_document.h"
#include "model/data/schema.h"
#include "properties/history/sampled_writes.h"
#include "scenarios/programs/process/program_spec.h"
#include "sim/cluster/host.h"

namespace revenant::scenarios {

/// The keys "columns" and "rows" of a step that writes `rows`.
[[nodiscard]] faults::Json rows_message(const model::Schema& schema,
                                        const std::vector<model::Row>& rows);

/// Starts a reader of the table in `directory`, and has it run the step `read`. Blocks.
[[nodiscard]] properties::Reading read_through(sim::Host& host, sim::HostId store,
                                               const ProgramSpec& program,
                                               const std::string& directory,
                                               const model::Schema& schema);

}  // namespace revenant::scenarios
