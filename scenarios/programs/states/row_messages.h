#pragma once

#include "faults/input/json_value.h"
#include "model/data/schema.h"
#include "properties/history/table_history.h"
#include "scenarios/programs/actor/program_actor.h"

/// Rows, as the protocol has them.
namespace revenant::scenarios {

/// The key "columns" of a step.
[[nodiscard]] faults::Json columns_message(const model::Schema& schema);

/// The keys "columns" and "rows" of a step that writes `rows`.
[[nodiscard]] faults::Json rows_message(const model::Schema& schema,
                                        const std::vector<model::Row>& rows);

/// Has `reader` run the step `read`. It blocks and throws as that does, and also throws
/// `faults::ProgramBroke` if the table's state is in a local file.
[[nodiscard]] properties::Reading read_rows(ProgramActor& reader, const model::Schema& schema);

}  // namespace revenant::scenarios
