#pragma once

#include "properties/core/property.h"
#include "properties/history/anomalies.h"

namespace revenant::properties {

/// A property that goes by `RunView::tables`.
[[nodiscard]] Property of_tables(std::string_view name, std::string promise,
                                 std::string untested_if);

/// The five properties of a table that a program reads.
[[nodiscard]] Properties table_properties();

/// Adds to `judgements` what `timeline` has tested, and the first of `anomalies` for each property.
void judge_table(const Timeline& timeline, std::span<const Anomaly> anomalies,
                 Judgements& judgements);

}  // namespace revenant::properties
