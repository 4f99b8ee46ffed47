#include "faults/workload/simulated_workload.h"

#include <algorithm>
#include <utility>

#include "faults/inject/random_injector.h"
#include "faults/workload/verdict.h"
#include "sim/cluster/schedule.h"
#include "sim/kernel/check.h"
#include "sim/storage/core/knobs.h"

namespace revenant::faults {
namespace {

constexpr sim::Instant kLongestJob{std::chrono::hours(24)};

template <class Attempt>
auto starting_over(const Attempt& attempt) {
  try {
    return attempt();
  } catch (const StartOver&) {
    return attempt();
  }
}

}  // namespace

SimulatedWorkload::SimulatedWorkload(RunConfig run_config, Inventory inventory)
    : run_config_(std::move(run_config)), inventory_(std::move(inventory)) {
  inventory_.profile = run_config_.profile;
  std::erase_if(inventory_.fault_kinds, [&](FaultKind kind) {
    const auto& only = run_config_.only_kinds;
    return !draws(run_config_.profile, kind) ||
           (only && std::find(only->begin(), only->end(), kind) == only->end());
  });
}

Case SimulatedWorkload::choose(sim::Seed seed, const RunHooks& hooks) const {
  Case chosen{seed, run_config_.profile, choose_knobs(seed)};
  if (run_config_.profile == Profile::none || run_config_.profile == Profile::plan) {
    chosen.plan = run_config_.plan;
    chosen.calm = run_config_.calm.value_or(default_calm(run_config_.plan));
  } else if (run_config_.profile == Profile::mtbf) {
    chosen.calm = kLongestJob;
  } else {
    chosen.calm = choose_calm(seed, calibration(hooks).longest_run(), fault_surface_of(chosen),
                              !run_config_.only_kinds);
  }
  return chosen;
}

Case SimulatedWorkload::choose_without_faults(sim::Seed seed) const {
  return {seed, run_config_.profile, choose_knobs(seed), kLongestJob, Plan{}};
}

Run SimulatedWorkload::run(const Case& chosen, sim::Recording recording,
                           const RunHooks& hooks) const {
  return starting_over([&] { return run_once(chosen, recording, hooks); });
}

Run SimulatedWorkload::run_once(const Case& chosen, sim::Recording recording,
                                const RunHooks& hooks) const {
  Case complete = chosen;
  complete.knobs = with_pinned(chosen.knobs);
  if (hooks.without != nullptr) complete.knobs.set(*hooks.without, 0);
  const FaultSurface surface = fault_surface(complete.knobs);
  std::optional<Trial::Spans> spans;
  const auto measure = [&] {
    if (!spans)
      spans =
          run_fault_free(chosen.seed, complete.knobs, nullptr, {.on_progress = hooks.on_progress});
    return *spans;
  };
  const Trial::Deadlines deadlines{std::max(surface.longest_wait(), surface.longest_sleep), measure,
                                   hooks.on_progress};
  Trial trial(complete, recording, deadlines, [&](sim::World& world) {
    return fault_generator_for(world, chosen.profile, surface);
  });
  if (hooks.wants_page_details) trial.ask_for_page_details();
  Executor& executor = trial.executor();
  trial.world().recorder().stop_at(hooks.stop_at);
  trial.world().network().on_store_call(hooks.on_store_call);
  if (hooks.on_case) {
    const auto show = [&](const Plan& plan) {
      hooks.on_case({chosen.seed, chosen.profile, chosen.knobs, chosen.calm, plan});
    };
    show(executor.plan());
    executor.on_generated(show);
  }
  Run run{perform(trial), chosen, executor.unreached(), executor.unreleased(),
          executor.points_passed()};
  run.replayable.plan = executor.plan();
  return run;
}

std::unique_ptr<FaultGenerator> SimulatedWorkload::fault_generator_for(
    sim::World& world, Profile profile, const FaultSurface& surface) const {
  const std::vector<FaultKind>& kinds = inventory_.fault_kinds;
  if (profile == Profile::mtbf)
    return std::make_unique<HostFailures>(world, run_config_.failure_rate, kinds);
  SwarmConfig swarm = world.knobs().is_on(swarm_knobs::uniform)
                          ? uniform_swarm(profile, kinds, surface)
                          : choose_swarm(world.seed(), profile, kinds, surface);
  if (run_config_.only_kinds) swarm.must_strike = kinds;
  return std::make_unique<RandomInjector>(world, std::move(swarm), surface, calibration());
}

sim::KnobValues SimulatedWorkload::choose_knobs(sim::Seed seed) const {
  sim::KnobValues values;
  if (run_config_.profile != Profile::swarm && run_config_.profile != Profile::tolerable)
    return values;
  for (const sim::Knob* knob : inventory_.knobs) {
    if (knob->swarm.empty() || run_config_.pinned.is_set(*knob)) continue;
    // Scaled bytes would be cut into pieces that were shrunk to suit the real ones.
    if (run_config_.pinned.number(sim::store_knobs::scale) > 1 &&
        (knob == &sim::store_knobs::part_size || knob == &sim::store_knobs::read_size))
      continue;
    values.set(*knob,
               std::max(choose_knob(seed, *knob), std::min(floor_of(*knob), knob->standard)));
  }
  return values;
}

sim::KnobValues SimulatedWorkload::with_pinned(sim::KnobValues chosen) const {
  // A case's timing comes on top of a pinned one, or none of its variations would differ.
  for (const auto& [knob, value] : run_config_.pinned.entries())
    chosen.set(*knob, knob == &sim::schedule_knobs::timing ? chosen.number(*knob) + value : value);
  return chosen;
}

const Calibration& SimulatedWorkload::calibration(const RunHooks& hooks) const {
  if (calibration_) return *calibration_;
  Calibration taken;
  for (std::uint64_t number = 1; number <= run_config_.calibration_runs; ++number) {
    const sim::Seed seed{number};
    starting_over(
        [&] { return run_fault_free(seed, with_pinned(choose_knobs(seed)), &taken, hooks); });
  }
  return calibration_.emplace(std::move(taken));
}

Trial::Spans SimulatedWorkload::run_fault_free(sim::Seed seed, const sim::KnobValues& knobs,
                                               Calibration* calibration,
                                               const RunHooks& hooks) const {
  const Case fault_free_case{seed, Profile::none, knobs, kLongestJob, Plan{}};
  if (hooks.on_case) hooks.on_case(fault_free_case);
  const Trial::Deadlines deadlines{fault_surface(knobs).longest_wait(), {}, hooks.on_progress};
  Trial trial(fault_free_case,
              calibration == nullptr ? sim::Recording::brief : sim::Recording::full, deadlines, {});
  trial.waive_verdict();
  const properties::Outcome outcome = perform(trial);
  if (calibration != nullptr)
    calibration->add(outcome.history, outcome.played_for, trial.executor().points_passed());
  if (trial.is_stuck() && trial.spans().main == sim::Duration{} &&
      knobs.number(sim::store_knobs::scale) > 1)
    throw sim::LimitReached(
        "at this scale the job takes more than 24 simulated hours without any fault; lower "
        "knobs.scale");
  return trial.spans();
}

}  // namespace revenant::faults
