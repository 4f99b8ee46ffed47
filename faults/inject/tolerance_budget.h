#pragma once

#include <map>

#include "faults/inject/fault_surface.h"
#include "faults/plan/case.h"

namespace revenant::faults {

/// How many more faults a run can have, and still be within a `Tolerance`.
class ToleranceBudget {
 public:
  explicit ToleranceBudget(const Tolerance& tolerance) : tolerance_(tolerance) {}

  /// Whether there is room for a fault of `kind` in `scope`.
  [[nodiscard]] bool spend(FaultKind kind, const std::string& scope);

 private:
  const Tolerance& tolerance_;
  std::int64_t hosts_lost_ = 0;
  std::map<std::string, std::int64_t> call_faults_by_scope_;
};

/// Whether the plan of `run` keeps to the numbers and shapes of faults that its profile promises.
/// It does not know who their victims are.
[[nodiscard]] bool is_allowed(const Case& run, const FaultSurface& surface);

}  // namespace revenant::faults
