#include "reports/results/causes.h"

#include <algorithm>
#include <set>

namespace revenant::reports {
namespace {

/// "unit" for "job 1 / unit 3 / attempt 0", and "writer" for "writer-2 / append-1".
std::string kind_of_actor(std::string_view scope) {
  if (const std::size_t slash = scope.find(" / ");
      scope.starts_with("job ") && slash != std::string_view::npos)
    scope.remove_prefix(slash + 3);
  return std::string(scope.substr(0, scope.find_first_of(" -")));
}

std::set<std::pair<faults::FaultKind, std::string>> attacks_in(const Evidence& evidence) {
  std::set<std::pair<faults::FaultKind, std::string>> attacks;
  for (const faults::Fault& fault : evidence.plan())
    attacks.emplace(fault.kind, kind_of_actor(fault.host.empty() ? fault.at.scope : fault.host));
  return attacks;
}

bool have_one_cause(const Evidence& first, const Evidence& second) {
  const std::vector<std::string>& broken = first.traits.breaks;
  return attacks_in(first) == attacks_in(second) &&
         std::ranges::find_first_of(broken, second.traits.breaks) != broken.end();
}

}  // namespace

std::vector<std::vector<std::string>> properties_by_cause(const Report& report) {
  const auto evidence_of = [&](const std::string& property) -> const Evidence& {
    return report.summary.findings.at(property).evidence;
  };
  std::vector<std::vector<std::string>> groups;
  for (const std::string& property : report.broken_properties()) {
    const auto group = std::ranges::find_if(groups, [&](const std::vector<std::string>& each) {
      return !report.expects(property) && !report.expects(each.front()) &&
             have_one_cause(evidence_of(each.front()), evidence_of(property));
    });
    (group == groups.end() ? groups.emplace_back() : *group).push_back(property);
  }
  return groups;
}

}  // namespace revenant::reports
