#include <algorithm>
#include <map>

#include "faults/shrink/fault_variants.h"

namespace revenant::faults {
namespace {

constexpr std::string_view kLabelSeparator = " / ";

std::vector<std::string> labels_of(std::string_view scope) {
  std::vector<std::string> labels;
  for (;;) {
    const std::size_t end = scope.find(kLabelSeparator);
    labels.emplace_back(scope.substr(0, end));
    if (end == std::string_view::npos) return labels;
    scope.remove_prefix(end + kLabelSeparator.size());
  }
}

std::string shape_of(std::string scope) {
  std::erase_if(scope, [](char letter) { return letter >= '0' && letter <= '9'; });
  return scope;
}

using Renaming = std::map<std::string, std::string>;

void rename(PointName& point, const Renaming& renaming) {
  std::string scope;
  for (const std::string& label : labels_of(point.scope)) {
    const auto found = renaming.find(label);
    scope.append(scope.empty() ? "" : kLabelSeparator)
        .append(found == renaming.end() ? label : found->second);
  }
  point.scope = scope;
}

struct Similarity {
  std::uint64_t distance = 0;  ///< An inner label weighs more: which attempt, before which unit.
  Renaming renaming;
  const Site* site = nullptr;
};

/// For each scope of the same shape, its last like point up to the missed one's ordinal.
std::vector<Similarity> like_points(const PointName& missed, std::span<const Site> sites) {
  const std::string shape = shape_of(missed.scope);
  std::map<std::string, const Site*> by_scope;
  for (const Site& site : sites) {
    const PointName& name = site.name;
    if (name.operation == missed.operation && name.moment == missed.moment &&
        name.ordinal <= missed.ordinal && shape_of(name.scope) == shape)
      by_scope[name.scope] = &site;
  }
  const std::vector<std::string> labels = labels_of(missed.scope);
  std::vector<Similarity> found;
  for (const auto& [scope, site] : by_scope) {
    Similarity& likeness = found.emplace_back(Similarity{0, {}, site});
    const std::vector<std::string> theirs = labels_of(scope);
    for (std::size_t i = 0; i < std::min(labels.size(), theirs.size()); ++i) {
      if (labels[i] == theirs[i]) continue;
      likeness.distance += (i + 1) * (i + 1);
      likeness.renaming[labels[i]] = theirs[i];
    }
  }
  std::ranges::stable_sort(found,
                           [](const auto& a, const auto& b) { return a.distance < b.distance; });
  return found;
}

Plan renamed(Plan plan, const Renaming& renaming) {
  for (Fault& fault : plan) {
    rename(fault.at, renaming);
    if (fault.until.at) rename(*fault.until.at, renaming);
    if (fault.then && fault.then->until.at) rename(*fault.then->until.at, renaming);
  }
  return plan;
}

}  // namespace

std::vector<Plan> relocations(const Plan& plan, const Verdict& verdict) {
  std::vector<Plan> plans;
  if (!verdict.unreached.empty()) {
    const std::size_t index = verdict.unreached.front();
    for (const Similarity& like : like_points(plan[index].at, verdict.sites)) {
      Fault& fault = plans.emplace_back(renamed(plan, like.renaming))[index];
      fault.at = like.site->name;
      if (!fault.host.empty()) fault.host = like.site->callee;
    }
  } else if (!verdict.unreleased.empty() && plan[verdict.unreleased.front()].until.at) {
    const std::size_t index = verdict.unreleased.front();
    for (const Similarity& like : like_points(*plan[index].until.at, verdict.sites))
      plans.emplace_back(plan)[index].until.at = like.site->name;
  }
  std::erase(plans, plan);
  return plans;
}

std::vector<Fault> other_placings(const Fault& fault, std::span<const Site> sites) {
  const auto here = std::ranges::find(sites, fault.at, &Site::name);
  if (here == sites.end()) return {};
  const bool on_host = info(fault.kind).target == FaultKindInfo::Target::host;
  const std::string& victim = fault.host.empty() ? here->caller : fault.host;
  std::multimap<std::ptrdiff_t, Fault> by_distance;
  for (auto site = sites.begin(); site != sites.end(); ++site) {
    const bool fits = on_host ? site->caller == victim || site->callee == victim
                              : site->name.operation == fault.at.operation;
    if (site != here && fits && info(fault.kind).strikes_at(site->name.moment)) {
      Fault& moved = by_distance.emplace(std::abs(site - here), fault)->second;
      moved.at = site->name;
      if (on_host) moved.host = site->caller == victim ? "" : victim;
    }
    if (site <= here || !fault.lasts() || site->name.moment != sim::Moment::reply) continue;
    by_distance.emplace(site - here, fault)->second.until = {.at = site->name};
    if (site->name == fault.until.at)
      by_distance.emplace(0, fault)->second.until = {
          .after = std::chrono::ceil<std::chrono::milliseconds>(site->time - here->time)};
  }
  std::vector<Fault> placings;
  placings.reserve(by_distance.size());
  for (auto& entry : by_distance) placings.push_back(std::move(entry.second));
  return placings;
}

std::vector<Fault> neighbours(const Fault& fault, std::span<const Site> sites,
                              std::ptrdiff_t reach) {
  std::vector<const Site*> path;
  std::optional<std::ptrdiff_t> here;
  for (const Site& site : sites) {
    if (site.name == fault.at) here = std::ssize(path);
    if (site.name.scope == fault.at.scope && info(fault.kind).strikes_at(site.name.moment))
      path.push_back(&site);
  }
  std::vector<Fault> moved;
  for (std::ptrdiff_t i = 0; here && i < std::ssize(path); ++i) {
    if (i != *here && std::abs(i - *here) <= reach)
      moved.emplace_back(fault).at = path[static_cast<std::size_t>(i)]->name;
  }
  return moved;
}

}  // namespace revenant::faults
