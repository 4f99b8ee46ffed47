#pragma once

#include <optional>

#include "faults/input/json_document.h"
#include "reports/results/report.h"

namespace revenant::reports {

/// The value of the key `inconclusive`.
[[nodiscard]] faults::Json gap_json(const std::optional<Gap>& gap);

/// The keys `verdicts`, `inconclusive` and `committed`, which sweeps and studies share.
[[nodiscard]] faults::Json verdict_keys(const Report& report);

}  // namespace revenant::reports
