#pragma once

#include <optional>
#include <string>

#include "faults/input/json_document.h"
#include "reports/formats/suite.h"
#include "reports/results/report.h"

namespace revenant::reports {

/// The one object that `--json` prints; docs/commands.md lists its keys. A replay adds its story.
[[nodiscard]] std::string report_json(const Report& report, const Story* story = nullptr);

/// For a list: the totals, and each one's own object under "scenarios".
[[nodiscard]] std::string reports_json(const Reports& reports);

[[nodiscard]] faults::Json usage_json(const sim::StoreUsage& usage);

/// The same for many cases, whose runs `total` sums.
[[nodiscard]] std::string suite_json(const Report& total, const std::vector<CaseResult>& cases);

/// The same for a command that could not run.
[[nodiscard]] std::string error_json(const std::string& message);

/// The value of the key `inconclusive`.
[[nodiscard]] faults::Json gap_json(const std::optional<Gap>& gap);

/// The keys `verdicts`, `inconclusive` and `committed`, which sweeps and studies share.
[[nodiscard]] faults::Json verdict_keys(const Report& report);

}  // namespace revenant::reports
