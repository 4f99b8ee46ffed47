#include "reports/report.h"

#include <algorithm>

namespace revenant::reports {

std::vector<std::string> Report::broken_properties() const {
  std::vector<std::string> names;
  names.reserve(summary.findings.size());
  for (const auto& entry : summary.findings) names.push_back(entry.first);
  const auto rank = [&](const std::string& each) {
    return std::find(property_order.begin(), property_order.end(), each);
  };
  std::stable_sort(names.begin(), names.end(),
                   [&](const auto& a, const auto& b) { return rank(a) < rank(b); });
  return names;
}

bool Report::expects(const std::string& property) const {
  return std::find(expected_violations.begin(), expected_violations.end(), property) !=
         expected_violations.end();
}

std::vector<std::string> Report::expected_but_not_found() const {
  if (!expectations_decide || shard) return {};
  std::vector<std::string> names = expected_violations;
  std::erase_if(names, [&](const std::string& each) { return summary.findings.contains(each); });
  for (const std::string& probe : expected_probes) {
    if (summary.runs_by_probe.at(probe) == 0) names.push_back(probe);
  }
  return names;
}

std::vector<std::string> Report::stale_faults() const {
  if (shard) return {};
  std::vector<std::string> stale;
  for (const auto& [fault, runs] : summary.runs_missing) {
    if (runs == summary.runs - summary.broken_runs) stale.push_back(fault);
  }

  return stale;
}

bool Report::could_not_fail() const {
  if (shard || interrupted) return false;
  return summary.runs == 0 || (coverage && coverage->is_complete() && summary.findings.empty() &&
                               coverage->depths.front().placements == 0);
}

ExitStatus Report::exit_status() const {
  if (summary.broken_runs > 0) return ExitStatus::broken;
  for (const auto& entry : summary.findings) {
    if (!expectations_decide || !expects(entry.first)) return ExitStatus::violation;
  }
  if (interrupted) return ExitStatus::interrupted;
  if (could_not_fail() || !stale_faults().empty()) return ExitStatus::broken;

  if (!expected_but_not_found().empty()) return ExitStatus::violation;
  return files_unwritten ? ExitStatus::bad_input : ExitStatus::as_expected;
}

ExitStatus Reports::exit_status() const {
  using enum ExitStatus;
  for (const ExitStatus status : {broken, violation, interrupted, bad_input}) {
    if (std::any_of(all.begin(), all.end(),
                    [&](const Report& report) { return report.exit_status() == status; }))
      return status;
  }
  return as_expected;
}

}  // namespace revenant::reports
