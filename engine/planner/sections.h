#pragma once

#include "engine/planner/job_plan.h"

namespace revenant::engine {

/// Groups `fragments` into sections, in an order in which they can run, and marks each.
[[nodiscard]] std::vector<Section> sections_of(const std::vector<Fragment>& fragments,
                                               bool recovery_is_on);

}  // namespace revenant::engine
