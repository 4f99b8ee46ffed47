#pragma once

#include <functional>

#include "engine/coordinator/schedule/split_source.h"
#include "engine/coordinator/state/job_state.h"

namespace revenant::engine {

/// Lists the table of `scan` page by page, its partitions too, into `splits`, which has `units`
/// units. After each page it calls `after_page`, which may block, and stops if that says false.
/// A relation or a shuffle is not listed: its files are known, and make the one page.
/// A temporary table must show as many files as were committed: a missing one would pass for an
/// empty bucket. The listing of a table that can change counts only if this coordinator is still
/// the job's after it: a replaced one could see the job's own output, or a later job's.
[[nodiscard]] Fallible<> discover_splits(sim::Process& process, JobState& job,
                                         const TableScan& scan, std::uint32_t units,
                                         SplitSource& splits,
                                         const std::function<bool()>& after_page);

}  // namespace revenant::engine
