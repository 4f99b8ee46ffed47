#pragma once

#include <string>

#include "reports/report.h"

namespace revenant::reports {

/// What a sweep covered, what it found, and how to replay that.
[[nodiscard]] std::string sweep_text(const Report& report);

/// The verdict on the one run of `report`, and its story. `headline` is the property told.
[[nodiscard]] std::string replay_text(const Report& report, sim::Seed seed,
                                      const std::string& headline, const Story& story);

}  // namespace revenant::reports
