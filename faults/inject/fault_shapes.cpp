#include <algorithm>

#include "faults/inject/swarm_config.h"

namespace revenant::faults {
namespace {

using std::chrono::milliseconds;

/// Whole milliseconds, so that a case reads well.
sim::Duration span_up_to(sim::Random& random, sim::Duration longest) {
  return milliseconds(random.spread(1, std::max<std::int64_t>(1, longest / milliseconds(1))));
}

/// Sometimes too short to be noticed, sometimes past the time-out, and often left open.
Release absence(sim::Random& random, sim::Duration timeout) {
  const std::uint64_t choice = random.below(100);
  if (choice < 15) return {span_up_to(random, timeout)};
  if (choice < 40) return {timeout + span_up_to(random, 2 * timeout)};
  return {};
}

void shape_partition(Fault& fault, std::string_view role, sim::Random& random,
                     const FaultSurface& fault_surface, bool tolerable) {
  fault.until = absence(random, fault_surface.longest_timeout);
  fault.inbound = fault.kind == FaultKind::one_way_partition && random.percent(50);
  if (random.percent(25)) return;
  for (const Victims& victims : fault_surface.victims) {
    if (victims.role == role && !victims.talks_to.empty())
      fault.peers = random.pick(victims.talks_to);
  }
  if (tolerable) fault.peers = fault_surface.tolerance.cut_from;
}

}  // namespace

void shape_fault(Fault& fault, std::string_view victim_role, sim::Random& random,
                 const FaultSurface& fault_surface, bool tolerable) {
  const sim::Duration timeout = fault_surface.longest_timeout;
  switch (fault.kind) {
    case FaultKind::restart: fault.until.after = span_up_to(random, 2 * timeout); break;
    case FaultKind::pause:
      fault.until = absence(random, timeout);
      // A second wait could lose the same host twice.
      if (!tolerable && random.percent(30)) fault.then = Burst{random.between(1, 4)};
      break;
    case FaultKind::slow_host:
      fault.factor = random.spread(2, 200);
      fault.until.after = span_up_to(random, 2 * timeout);
      break;
    case FaultKind::clock_offset:
      fault.offset = span_up_to(random, 2 * timeout);
      if (random.percent(50)) fault.offset = -fault.offset;
      break;
    case FaultKind::clock_drift:
      fault.drift_ppm = random.spread(100, 500'000);
      if (random.percent(50)) fault.drift_ppm = -fault.drift_ppm;
      break;
    case FaultKind::partition:
    case FaultKind::one_way_partition:
      shape_partition(fault, victim_role, random, fault_surface, tolerable);
      break;
    case FaultKind::delay:
    case FaultKind::reorder:
      if (tolerable || random.percent(70))
        fault.until.after =
            span_up_to(random, tolerable ? fault_surface.tolerance.longest_delay : timeout);
      break;
    case FaultKind::late_landing:
      if (random.percent(40)) fault.until.after = timeout / 10 + span_up_to(random, 2 * timeout);
      break;
    case FaultKind::stale_list:
    case FaultKind::stale_read:
      if (random.percent(40)) fault.until.after = span_up_to(random, 2 * timeout);
      break;
    case FaultKind::disk_full:
    case FaultKind::error_before:
    case FaultKind::throttle:
      if (!tolerable && random.percent(30)) fault.until.after = span_up_to(random, timeout);
      break;
    default: break;
  }
}

}  // namespace revenant::faults
