#pragma once

#include <string>

#include "reports/results/hunt.h"

namespace revenant::reports {

[[nodiscard]] std::string bugs_text(const sim::Catalog<sim::Bug>& bugs);
[[nodiscard]] std::string bugs_json(const sim::Catalog<sim::Bug>& bugs);

[[nodiscard]] std::string hunt_text(const Hunt& hunt);
[[nodiscard]] std::string hunt_json(const Hunt& hunt);

}  // namespace revenant::reports
