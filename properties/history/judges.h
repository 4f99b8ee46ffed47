#pragma once

#include "properties/core/property.h"
#include "properties/history/anomalies.h"

namespace revenant::properties {

/// The five properties of a table that a program reads, which go by `RunView::tables`.
[[nodiscard]] Properties table_properties();

/// Adds to `judgements` what `timeline` has tested, and the first of `anomalies` for each property.
void judge_table(const Timeline& timeline, std::span<const Anomaly> anomalies,
                 Judgements& judgements);

}  // namespace revenant::properties
