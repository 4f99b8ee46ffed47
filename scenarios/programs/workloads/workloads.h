#pragma once

#include "engine/commit/committer.h"
#include "faults/input/json_document.h"
#include "model/data/schema.h"
#include "properties/history/sampled_writes.h"
#include "scenarios/programs/process/program_spec.h"
#include "scenarios/spec/protocol.h"
#include "sim/cluster/host.h"

/// What a real program can be made to do.
namespace revenant::scenarios {

/// Each of `writers` processes of `program` appends rows of its own to one table, all at once. A
/// reader then says what is there.
[[nodiscard]] Protocol competing_writers(std::shared_ptr<const ProgramSpec> program,
                                         std::size_t writers);

/// The committer whose every step `program` runs, in one process for each half.
[[nodiscard]] engine::CommitterType program_committer(std::shared_ptr<const ProgramSpec> program,
                                                      engine::CommitterTraits traits);

/// The keys "columns" and "rows" of a step that writes `rows`.
[[nodiscard]] faults::Json rows_message(const model::Schema& schema,
                                        const std::vector<model::Row>& rows);

/// Throws `faults::ProgramBroke` if the trial is stuck, and that may be the doing of our clock.
void refuse_unfair_deadline(const faults::Trial& trial);

/// Starts a reader of the table in `directory`, and has it run the step `read`. Blocks.
[[nodiscard]] properties::Reading read_through(sim::Host& host, sim::HostId store,
                                               const std::string& directory,
                                               const model::Schema& schema);

}  // namespace revenant::scenarios
