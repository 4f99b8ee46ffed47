#include <algorithm>

#include "faults/shrink/fault_variants.h"

namespace revenant::faults {
namespace {

std::optional<FaultKind> plainer_kind(FaultKind kind) {
  switch (kind) {
    case FaultKind::restart: return FaultKind::crash;
    case FaultKind::one_way_partition: return FaultKind::partition;
    case FaultKind::slow_host:
    case FaultKind::partition: return FaultKind::pause;
    case FaultKind::reorder: return FaultKind::delay;
    case FaultKind::throttle: return FaultKind::error_before;
    default: return std::nullopt;
  }
}

}  // namespace

std::vector<Fault> simpler_forms(const Fault& fault) {
  std::vector<Fault> forms;
  const auto copy = [&]() -> Fault& { return forms.emplace_back(fault); };
  if (const auto kind = plainer_kind(fault.kind)) {
    forms.push_back({*kind, fault.at, fault.host, info(*kind).lasts ? fault.until : Release{}});
    if (*kind == FaultKind::partition) forms.back().peers = fault.peers;
  }
  if (fault.then) copy().then.reset();
  if (fault.then && fault.then->until.is_stated()) copy().then->until = {};
  if (fault.then && fault.then->calls > 1) --copy().then->calls;
  if (fault.until.after) copy().until.after.reset();
  if (fault.until.at) copy().until.at.reset();
  if (!fault.peers.empty()) copy().peers.clear();
  if (fault.at.ordinal > 1) copy().at.ordinal = 1;
  if (fault.at.ordinal > 2) --copy().at.ordinal;
  return forms;
}

std::vector<Fault> stand_ins(const Fault& fault) {
  return {{FaultKind::pause, fault.at, fault.host},
          {FaultKind::crash, fault.at, fault.host},
          {FaultKind::partition, fault.at, fault.host}};
}

std::vector<Plan> with_one_wait(const Plan& plan) {
  using std::chrono::milliseconds;
  std::vector<Plan> plans;
  // The first round keeps none.
  for (std::size_t round = 0; round <= plan.size(); ++round) {
    const PointName& at = plan.at(round == 1 ? 1 : 0).at;
    for (milliseconds wait(100); wait < std::chrono::minutes(2); wait += wait / 10) {
      plans.push_back({{FaultKind::pause, at, "", {.after = wait}}});
      if (round > 0) plans.back().push_back(plan[round - 1]);
    }
  }
  return plans;
}

std::vector<Fault> pauses_at(std::span<const Site> sites) {
  std::vector<Fault> pauses;
  for (const Site& site : sites) {
    if (site.name.moment == sim::Moment::request) pauses.push_back({FaultKind::pause, site.name});
  }
  std::ranges::reverse(pauses);
  return pauses;
}

}  // namespace revenant::faults
