#include "faults/inject/host_failures.h"

#include <algorithm>
#include <cmath>

namespace revenant::faults {
namespace {

// Whole milliseconds, so that the last digit of a library's logarithm does not reach the digest.
sim::Duration exponential_span(sim::Random& random, sim::Duration mean) {
  const double uniform = std::ldexp(static_cast<double>((random.next() >> 11U) + 1), -53);
  const double millis = -std::log(uniform) * 1000 * sim::in_seconds(mean);
  return std::chrono::milliseconds(std::max(1LL, std::llround(millis)));
}

}  // namespace

std::optional<Fault> HostFailures::propose(const sim::FaultPoint& point) {
  if (!rate_.mtbf) return std::nullopt;
  const sim::Instant now = world_.scheduler().now();
  while (streams_.size() < world_.host_count()) {
    const sim::Host& host = world_.host(static_cast<sim::HostId>(streams_.size()));
    streams_.emplace_back(world_.seed(), "host failures", host.name_hash());
    if (std::ranges::find(rate_.roles, host.role()) != rate_.roles.end())
      plan_failure(host.id(), now);
  }
  if (due_.empty() || due_.begin()->first > now || point.moment != sim::Moment::request)
    return std::nullopt;
  const sim::HostId victim = due_.extract(due_.begin()).value().second;
  sim::Random& random = streams_[raw(victim)];
  Fault fault{random.pick(kinds_), PointName::of(point), world_.host(victim).name()};
  if (fault.kind != FaultKind::crash) {
    fault.until.after =
        std::min(exponential_span(random, rate_.mean_repair), sim::kLongestDuration);
    plan_failure(victim, now + *fault.until.after);
  }
  return fault;
}

void HostFailures::plan_failure(sim::HostId host, sim::Instant sound_from) {
  due_.emplace(sound_from + exponential_span(streams_[raw(host)], rate_.mtbf.value()), host);
}

}  // namespace revenant::faults
