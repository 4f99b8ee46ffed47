#pragma once

#include <string>

#include "faults/workload/workload.h"
#include "reports/results/evidence.h"

namespace revenant::reports {

/// All of a run's page that only the run can tell. It must be recorded in full, with exhibits.
[[nodiscard]] RunPortrait portray(const faults::Run& run, const properties::Violation* violation);

/// The same for a run that crashed, hung or failed an assertion, and so left no history.
[[nodiscard]] RunPortrait portray_breakage(const std::string& kind, const std::string& message,
                                           const std::optional<faults::Plan>& plan);

/// How to see the run again.
struct ReplayAdvice {
  std::string command;
  std::string build;
  std::vector<std::string> remarks{};
};

[[nodiscard]] std::string failure_page(const RunPortrait& portrait, const ReplayAdvice& advice);

}  // namespace revenant::reports
