#pragma once

#include <map>
#include <string>

#include "properties/history/batch_job.h"
#include "sim/kernel/bytes.h"

namespace revenant::scenarios {

/// What Spark's reader makes of a table's files.
struct TableReading {
  properties::RowTexts rows;
  std::string error;
  std::set<std::string> skipped;  ///< Files in a folder that it does not enter.
};

/// Has the current `ProgramRun`'s session read `files`, which are by their paths. A line of only
/// `header_columns` at the start of a CSV file is no row. Each file and each set of files is read
/// once for a command. Throws `faults::ProgramBroke`.
[[nodiscard]] TableReading read_with_spark(const std::map<std::string, sim::Bytes>& files,
                                           const std::string& header_columns);

}  // namespace revenant::scenarios
