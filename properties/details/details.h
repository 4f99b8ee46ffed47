#pragma once

#include "properties/core/judging.h"
#include "properties/core/obligation.h"
#include "properties/core/page_details.h"
#include "sim/history/history.h"

/// What the page of a run shows beside its history.
namespace revenant::properties {

/// What readers of each of `tables` see over a run, whoever wrote it.
[[nodiscard]] std::vector<TableTimeline> timelines_of(
    std::span<const model::TableInfo* const> tables, const sim::History& history,
    const RunContext& run_context);

/// For a run without tables: every file that it writes to a shared store.
[[nodiscard]] TableTimeline timeline_of_stores(const sim::History& history);

/// Sits with the judges and convicts nobody. For each job whose readers get wrong rows, it adds to
/// `wrong` how they differ at the end, or else at the first moment that they did. A job owes its
/// whole answer once it has succeeded, and no row once it has aborted.
[[nodiscard]] Property wrong_row_collector(std::vector<WrongRows>& wrong);

/// Likewise adds to `tables` the files that readers lack, for as long as they do: those of accepted
/// attempts after a success, and those that a failed overwrite was to replace.
[[nodiscard]] Property missing_file_collector(std::vector<TableTimeline>& tables);

}  // namespace revenant::properties
