#pragma once

#include "properties/core/exhibits.h"
#include "properties/core/obligation.h"
#include "sim/history/history.h"

namespace revenant::properties {

/// What readers of each of `tables` see over a run, whoever wrote it.
[[nodiscard]] std::vector<TableTimeline> timelines_of(
    std::span<const model::TableInfo* const> tables, const sim::History& history,
    const Circumstances& circumstances);

/// For a run without tables: every file that it writes to a shared store.
[[nodiscard]] TableTimeline timeline_of_stores(const sim::History& history);

}  // namespace revenant::properties
