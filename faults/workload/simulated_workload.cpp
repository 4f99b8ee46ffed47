#include "faults/workload/simulated_workload.h"

#include <algorithm>
#include <utility>

#include "faults/inject/random_injector.h"
#include "sim/cluster/schedule.h"
#include "sim/kernel/check.h"
#include "sim/storage/core/knobs.h"

namespace revenant::faults {
namespace {

constexpr sim::Instant kLongestJob{std::chrono::hours(24)};

}  // namespace

SimulatedWorkload::SimulatedWorkload(Regime regime, Vocabulary vocabulary)
    : regime_(std::move(regime)), vocabulary_(std::move(vocabulary)) {
  std::erase_if(vocabulary_.fault_kinds, [&](FaultKind kind) {
    const auto& only = regime_.only_kinds;
    return !draws(regime_.profile, kind) ||
           (only && std::find(only->begin(), only->end(), kind) == only->end());
  });
}

Case SimulatedWorkload::choose(sim::Seed seed, const Watch& watch) const {
  Case chosen{seed, regime_.profile, choose_knobs(seed)};
  if (regime_.profile == Profile::none || regime_.profile == Profile::plan) {
    chosen.plan = regime_.plan;
    chosen.calm = regime_.calm.value_or(default_calm(regime_.plan));
  } else if (regime_.profile == Profile::mtbf) {
    chosen.calm = kLongestJob;
  } else {
    chosen.calm = choose_calm(seed, census(watch).longest_run(), terrain_of(chosen));
  }
  return chosen;
}

Run SimulatedWorkload::run(const Case& chosen, sim::Recording recording, const Watch& watch) const {
  Case complete = chosen;
  complete.knobs = with_pinned(chosen.knobs);
  if (watch.without != nullptr) complete.knobs.set(*watch.without, 0);
  const Terrain ground = terrain(complete.knobs);
  std::optional<Trial::Spans> spans;
  const auto measure = [&] {
    if (!spans)
      spans =
          run_fault_free(chosen.seed, complete.knobs, nullptr, {.on_progress = watch.on_progress});
    return *spans;
  };
  const Trial::Patience patience{ground.longest_wait(), measure, watch.on_progress};
  Trial trial(complete, recording, patience,
              [&](sim::World& world) { return improviser_for(world, chosen.profile, ground); });
  if (watch.wants_exhibits) trial.ask_for_exhibits();
  Executor& executor = trial.executor();
  trial.world().recorder().stop_at(watch.stop_at);
  trial.world().network().on_store_call(watch.on_store_call);
  if (watch.on_case) {
    const auto show = [&](const Plan& plan) {
      watch.on_case({chosen.seed, chosen.profile, chosen.knobs, chosen.calm, plan});
    };
    show(executor.plan());
    executor.on_improvised(show);
  }
  Run run{perform(trial), chosen, executor.unreached(), executor.unreleased(),
          executor.points_passed()};
  run.replayable.plan = executor.plan();
  return run;
}

std::unique_ptr<Improviser> SimulatedWorkload::improviser_for(sim::World& world, Profile profile,
                                                              const Terrain& ground) const {
  const std::vector<FaultKind>& kinds = vocabulary_.fault_kinds;
  if (profile == Profile::mtbf)
    return std::make_unique<HostFailures>(world, regime_.failure_rate, kinds);
  Attack attack = world.knobs().is_on(swarm_knobs::uniform)
                      ? uniform_attack(profile, kinds, ground)
                      : choose_attack(world.seed(), profile, kinds, ground);
  return std::make_unique<RandomInjector>(world, std::move(attack), ground, census());
}

sim::KnobValues SimulatedWorkload::choose_knobs(sim::Seed seed) const {
  sim::KnobValues values;
  if (regime_.profile != Profile::swarm && regime_.profile != Profile::tolerable) return values;
  for (const sim::Knob* knob : vocabulary_.knobs) {
    if (knob->swarm.empty() || regime_.pinned.is_set(*knob)) continue;
    // Scaled bytes would be cut into pieces that were shrunk to suit the real ones.
    if (regime_.pinned.number(sim::store_knobs::scale) > 1 &&
        (knob == &sim::store_knobs::part_size || knob == &sim::store_knobs::read_size))
      continue;
    values.set(*knob,
               std::max(choose_knob(seed, *knob), std::min(floor_of(*knob), knob->standard)));
  }
  return values;
}

sim::KnobValues SimulatedWorkload::with_pinned(sim::KnobValues chosen) const {
  // A case's timing comes on top of a pinned one, or none of its variations would differ.
  for (const auto& [knob, value] : regime_.pinned.entries())
    chosen.set(*knob, knob == &sim::schedule_knobs::timing ? chosen.number(*knob) + value : value);
  return chosen;
}

const Census& SimulatedWorkload::census(const Watch& watch) const {
  if (census_) return *census_;
  Census taken;
  for (std::uint64_t number = 1; number <= regime_.census_runs; ++number) {
    const sim::Seed seed{number};
    run_fault_free(seed, with_pinned(choose_knobs(seed)), &taken, watch);
  }
  return census_.emplace(std::move(taken));
}

Trial::Spans SimulatedWorkload::run_fault_free(sim::Seed seed, const sim::KnobValues& knobs,
                                               Census* census, const Watch& watch) const {
  const Case untroubled{seed, Profile::none, knobs, kLongestJob, Plan{}};
  if (watch.on_case) watch.on_case(untroubled);
  const Trial::Patience patience{terrain(knobs).longest_wait(), {}, watch.on_progress};
  Trial trial(untroubled, census == nullptr ? sim::Recording::brief : sim::Recording::full,
              patience, {});
  const properties::Outcome outcome = perform(trial);
  if (census != nullptr) census->add(outcome.history, outcome.played_for);
  if (trial.is_stuck() && trial.spans().main == sim::Duration{} &&
      knobs.number(sim::store_knobs::scale) > 1)
    throw sim::LimitReached(
        "at this scale the job takes more than 24 simulated hours without any fault; lower "
        "knobs.scale");
  return trial.spans();
}

}  // namespace revenant::faults
