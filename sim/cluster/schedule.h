#pragma once

#include <cstdint>

#include "sim/hooks/knob.h"
#include "sim/kernel/ids.h"
#include "sim/kernel/time.h"

namespace revenant::sim::schedule_knobs {

/// What a schedule may add to one way of a call. Both ways together stay well below any time-out,
/// so a schedule reorders calls and is no fault.
inline constexpr std::int64_t kLongestHoldUp = 400 * kMillisecond;

inline Catalog<Knob> all;

inline const Knob timing{
    all,
    {.name = "schedule.timing", .meaning = "Each value gives a seed other latencies and ties."}};

inline const Knob slow_scopes{
    all,
    {.name = "schedule.slow_scopes",
     .unit = KnobUnit::fraction,
     .most = kWhole,
     .swarm = {50'000, 200'000},
     .one_seed_in = 3,
     .meaning = "Share of the scopes whose calls get heavy-tailed delays."}};

inline const Knob stall{
    all,
    {.name = "schedule.stall",
     .unit = KnobUnit::duration,
     .most = kLongestHoldUp,
     .swarm = {20 * kMillisecond, 300 * kMillisecond},
     .one_seed_in = 3,
     .meaning = "Time for which, again and again, the traffic of some hosts is held back."}};

}  // namespace revenant::sim::schedule_knobs

namespace revenant::sim {

/// Decides when messages arrive, beyond their ordinary latency. Every answer is a hash of names.
class Schedule {
 public:
  Schedule(Seed seed, const KnobValues& knobs);

  /// Stands in for the run's seed in latencies and ties.
  [[nodiscard]] Seed timing() const { return timing_; }

  /// When a message arrives that is ordinarily `due`. The rest are the hashes of its names.
  [[nodiscard]] Instant arrival(Instant due, std::uint64_t scope, std::uint64_t point,
                                std::uint64_t from, std::uint64_t to) const;

 private:
  [[nodiscard]] Instant end_of_stall(Instant due, std::uint64_t host) const;

  Seed timing_;
  std::int64_t slow_scopes_;
  Duration stall_;
};

}  // namespace revenant::sim
