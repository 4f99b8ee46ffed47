#pragma once

#include <string>

#include "faults/plan/fault.h"

namespace revenant::reports {

/// "before the 2nd s3.copy of attempt 3.0 / commit"
[[nodiscard]] std::string describe(const faults::PointName& point);

/// What the fault does, where, and for how long.
[[nodiscard]] std::string describe(const faults::Fault& fault);

/// What the host sees when `fault` is released; empty if that is not worth a line.
[[nodiscard]] std::string describe_end(const faults::Fault& fault);

}  // namespace revenant::reports
