#pragma once

#include "properties/obligation.h"
#include "sim/history/exhibits.h"
#include "sim/history/history.h"

namespace revenant::properties {

/// What readers of each of `tables` see over a run, whoever wrote it.
[[nodiscard]] std::vector<sim::TableTimeline> timelines_of(
    std::span<const model::TableInfo* const> tables, const sim::History& history,
    const Circumstances& circumstances);

/// For a run without tables: every file that it writes to a shared store.
[[nodiscard]] sim::TableTimeline timeline_of_stores(const sim::History& history);

}  // namespace revenant::properties
