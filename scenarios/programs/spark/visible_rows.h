#pragma once

#include "scenarios/programs/spark/script_run.h"

namespace revenant::scenarios {

/// The store's files at the end of `history`, which is that of `script`.
[[nodiscard]] std::map<std::string, sim::Bytes> files_after(const ScriptRun& script,
                                                            const sim::History& history);

/// What Spark's reader gets from the table before the script, and after each call that changes a
/// visible file. `header_columns` is as for `read_with_spark`. Throws `faults::ProgramBroke`.
[[nodiscard]] properties::BatchHistory read_batch_history(const ScriptRun& script,
                                                          const sim::History& history,
                                                          const std::string& header_columns);

/// Whether `path` is in the table, and has no name that hides it from Spark's reader.
[[nodiscard]] bool is_read_by_spark(std::string_view path);

}  // namespace revenant::scenarios
