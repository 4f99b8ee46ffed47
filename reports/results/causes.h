#pragma once

#include "reports/results/report.h"

namespace revenant::reports {

/// The broken properties, in groups of one cause; the first of each is the one to tell. Two have
/// one cause if their cases have the same kinds of fault in the same kinds of actor, and break some
/// property in common. One that is expected to break has a group of its own.
[[nodiscard]] std::vector<std::vector<std::string>> properties_by_cause(const Report& report);

}  // namespace revenant::reports
