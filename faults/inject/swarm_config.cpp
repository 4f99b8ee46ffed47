#include "faults/inject/swarm_config.h"

#include <array>

namespace revenant::faults {
namespace {

std::uint64_t percent_of_seeds(FaultKind kind) {
  // These tend to end the job, and a job that fails early tests little.
  if (kind == FaultKind::cancel || can_lose_host(kind)) return 8;
  if (kind == FaultKind::second_job) return 8;  // It doubles the cost of a run.
  if (is_staleness(kind)) return 50;
  return 25;
}

}  // namespace

bool draws(Profile profile, FaultKind kind) {
  if (profile == Profile::mtbf) return can_lose_host(kind);
  if (profile != Profile::tolerable) return profile == Profile::swarm;
  return kind != FaultKind::cancel && kind != FaultKind::drop && kind != FaultKind::slow_host &&
         kind != FaultKind::clock_offset && kind != FaultKind::clock_drift && !is_staleness(kind) &&
         kind != FaultKind::disk_full && kind != FaultKind::second_job &&
         kind != FaultKind::node_leave && kind != FaultKind::node_preempt;
}

bool can_lose_host(FaultKind kind) {
  return kind == FaultKind::crash || kind == FaultKind::restart || kind == FaultKind::pause ||
         kind == FaultKind::partition || kind == FaultKind::one_way_partition;
}

SwarmConfig choose_swarm(sim::Seed seed, Profile profile, std::span<const FaultKind> kinds,
                         const FaultSurface& fault_surface) {
  SwarmConfig swarm;
  swarm.tolerable = profile == Profile::tolerable;
  swarm.store_write_weight =
      sim::Random(seed, "aim").pick(std::array<std::uint64_t, 3>{3, 10, 100});
  if (fault_surface.commits_alone) swarm.commit_factor = 4;
  std::vector<FaultKind> losses;
  std::vector<FaultKind> doubts;
  for (const FaultKind kind : kinds) {
    if (!draws(profile, kind)) continue;
    if (can_lose_host(kind)) losses.push_back(kind);
    if (kind == FaultKind::pause) losses.push_back(kind);  // It makes the best zombies.
    if (kind == FaultKind::error_after || kind == FaultKind::late_landing) doubts.push_back(kind);
    if (kind == FaultKind::lost_reply) doubts.insert(doubts.end(), 3, kind);  // It lasts longest.
    sim::Random random(seed, "fault kind", sim::hash_name(info(kind).name));
    if (!random.percent(percent_of_seeds(kind))) continue;
    const std::uint64_t quarters = random.pick(std::array<std::uint64_t, 4>{2, 4, 8, 16});
    swarm.fault_rates.push_back({kind, quarters, static_cast<std::int64_t>(quarters / 2 + 1)});
  }
  const bool has_doubts = fault_surface.commits_alone && !doubts.empty();
  // Recovery is what is under test, so most seeds aim to lose one host.
  if (sim::Random random(seed, "main loss");
      !losses.empty() && random.percent(has_doubts ? 45 : 85))
    swarm.fault_rates.push_back({random.pick(losses), 12, 1});
  if (sim::Random random(seed, "main doubt"); has_doubts && random.percent(65))
    swarm.fault_rates.push_back({random.pick(doubts), 16, 4});
  if (swarm.tolerable) {
    swarm.victim_roles.push_back(fault_surface.tolerance.role);
    return swarm;
  }
  for (const Victims& victims : fault_surface.victims) {
    if (sim::Random(seed, "victims", sim::hash_name(victims.role))
            .percent(victims.percent_of_seeds))
      swarm.victim_roles.push_back(victims.role);
  }
  return swarm;
}

SwarmConfig uniform_swarm(Profile profile, std::span<const FaultKind> kinds,
                          const FaultSurface& fault_surface) {
  SwarmConfig swarm{.tolerable = profile == Profile::tolerable, .is_uniform = true};
  for (const FaultKind kind : kinds) {
    if (draws(profile, kind)) swarm.fault_rates.push_back({kind, 1, INT64_MAX});
  }
  for (const Victims& victims : fault_surface.victims) {
    if (!swarm.tolerable || victims.role == fault_surface.tolerance.role)
      swarm.victim_roles.push_back(victims.role);
  }
  return swarm;
}

sim::Instant choose_calm(sim::Seed seed, sim::Duration fault_free,
                         const FaultSurface& fault_surface, bool may_come_early) {
  sim::Random random(seed, "calm");
  const bool early = random.percent(5) && may_come_early;
  // Long faults are costly to simulate, but only they make a patient client give up.
  const sim::Duration timeout = sim::Random(seed, "long calm").percent(25)
                                    ? fault_surface.longest_wait()
                                    : fault_surface.longest_timeout;
  const sim::Duration earliest = early ? sim::Duration{} : 2 * (fault_free + timeout);
  const sim::Duration latest = early ? fault_free + timeout : 3 * fault_free + 10 * timeout;
  const sim::Duration calm{random.between(earliest.count(), latest.count())};
  return sim::Instant{std::chrono::ceil<std::chrono::milliseconds>(calm)};
}

std::int64_t choose_knob(sim::Seed seed, const sim::Knob& knob) {
  sim::Random random(seed, "knob", sim::hash_name(knob.name));
  if (knob.one_seed_in > 0)
    return random.below(knob.one_seed_in) == 0 ? random.pick(knob.swarm) : knob.standard;
  const std::uint64_t choice = random.below(knob.swarm.size() + 1);
  return choice == knob.swarm.size() ? knob.standard : knob.swarm[choice];
}

}  // namespace revenant::faults
