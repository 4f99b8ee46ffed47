#include "faults/inject/tolerance_budget.h"

#include "faults/inject/swarm_config.h"

namespace revenant::faults {

bool ToleranceBudget::spend(FaultKind kind, const std::string& scope) {
  if (can_lose_host(kind)) {
    const auto& scopes = tolerance_.losses_only_in;
    const std::string path = scope + " /";
    const bool is_within = std::ranges::any_of(
        scopes, [&](const std::string& each) { return path.starts_with(each + " /"); });
    return (scopes.empty() || is_within) && hosts_lost_++ < tolerance_.hosts_lost;
  }
  return kind == FaultKind::duplicate || kind == FaultKind::node_join ||
         call_faults_by_scope_[scope]++ < tolerance_.call_faults_per_scope;
}

bool is_allowed(const Case& run, const FaultSurface& surface) {
  if (run.profile != Profile::tolerable || !run.plan) return true;
  const Tolerance& tolerance = surface.tolerance;
  ToleranceBudget budget(tolerance);
  return std::ranges::all_of(*run.plan, [&](const Fault& fault) {
    const bool holds_a_call = fault.kind == FaultKind::delay || fault.kind == FaultKind::reorder;
    return draws(Profile::tolerable, fault.kind) && !fault.then &&
           (fault.peers.empty() || fault.peers == tolerance.cut_from) &&
           !(is_outage(fault.kind) && fault.lasts()) &&
           (!holds_a_call ||
            (fault.until.after && *fault.until.after <= tolerance.longest_delay)) &&
           budget.spend(fault.kind, fault.at.scope);
  });
}

}  // namespace revenant::faults
