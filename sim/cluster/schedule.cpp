#include "sim/cluster/schedule.h"

#include <algorithm>

#include "sim/kernel/random.h"

namespace revenant::sim {

Schedule::Schedule(Seed seed, const KnobValues& knobs)
    : timing_(knobs.is_on(schedule_knobs::timing)
                  ? Seed{mix(raw(seed), knobs.size(schedule_knobs::timing))}
                  : seed),
      slow_scopes_(knobs.number(schedule_knobs::slow_scopes)),
      stall_(knobs.duration(schedule_knobs::stall)) {}

Instant Schedule::arrival(Instant due, std::uint64_t scope, std::uint64_t point, std::uint64_t from,
                          std::uint64_t to) const {
  Instant arrives = due;
  if (slow_scopes_ > 0) {
    constexpr std::uint64_t kStream = hash_name("slow scope");
    Random random(timing_, kStream, scope);
    if (random.between(1, kWhole) <= slow_scopes_)
      arrives += Duration{random.within(point).spread(100, schedule_knobs::kLongestHoldUp)};
  }
  if (stall_ == Duration{}) return arrives;
  return std::max({arrives, end_of_stall(due, from), end_of_stall(due, to)});
}

// Each round stalls a third of the hosts, and releases them one by one in a new order.
Instant Schedule::end_of_stall(Instant due, std::uint64_t host) const {
  const std::int64_t round = due.time_since_epoch() / (2 * stall_);
  constexpr std::uint64_t kStream = hash_name("stall");
  Random random(timing_, kStream, mix(host, static_cast<std::uint64_t>(round)));
  if (random.below(3) != 0) return due;
  return Instant{2 * round * stall_ + Duration{random.between(stall_.count() / 2, stall_.count())}};
}

}  // namespace revenant::sim
