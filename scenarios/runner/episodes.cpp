#include "scenarios/runner/episodes.h"

#include <set>

#include "scenarios/runner/episode_worker.h"
#include "scenarios/runner/pool.h"
#include "scenarios/runner/wire.h"

namespace revenant::reports {
REVENANT_FIELDS(faults::Specimen, scenario, run)
REVENANT_FIELDS(scenarios::Keeper, position, specimen, discoveries)
REVENANT_FIELDS(scenarios::EpisodeWorker::Batch, summary, keepers)
}  // namespace revenant::reports

namespace revenant::scenarios {
namespace {

using RealClock = std::chrono::steady_clock;

/// Keeps for each behaviour the earliest case that has shown it, in whatever order they come.
class CorpusGatherer {
 public:
  void add(Keeper keeper) {
    const auto kept = std::make_shared<const Keeper>(std::move(keeper));
    for (const faults::Behaviour each : kept->discoveries) {
      auto& holder = holders_[each];
      if (!holder || kept->position < holder->position) holder = kept;
    }
  }

  [[nodiscard]] std::vector<faults::Specimen> specimens() const {
    std::set<std::uint64_t> taken;
    std::vector<faults::Specimen> all;
    for (const auto& [behaviour, holder] : holders_) {
      if (taken.insert(holder->position).second) all.push_back(holder->specimen);
    }
    return all;
  }

 private:
  std::map<faults::Behaviour, std::shared_ptr<const Keeper>> holders_;
};

/// A run that crashed or hung took its case along, so its episode is made again up to it.
void recover_lost_runs(EpisodeWorker worker, const SweepOptions& options,
                       std::vector<reports::RunError>& run_errors) {
  std::vector<faults::Symptom> recovered;
  for (reports::RunError& lost : run_errors) {
    const faults::Symptom symptom{lost.kind, lost.message};
    if (lost.evidence.scenario || !faults::Symptom::is_run_error(lost.kind) ||
        options.interrupted() ||
        std::ranges::any_of(recovered, [&](const auto& each) { return symptom.is_like(each); }))
      continue;
    recovered.push_back(symptom);
    SharedMessage message;
    worker.on_specimen = [&](const faults::Specimen& specimen) { message.write(pack(specimen)); };
    worker.on_specimen({});
    std::ignore = run_in_child(
        [&] {
          ChildProcess::Progress ignored;
          return pack(worker.run({raw(lost.seed) - options.seeds.first, 1}, ignored).summary.runs);
        },
        options.hang_after);
    auto [scenario, run] = unpack<faults::Specimen>(message.read());
    lost.evidence.scenario = std::move(scenario);
    lost.evidence.run = std::move(run);
  }
}

}  // namespace

GuidedResult run_episodes(const faults::ScenarioSupply& supply, const GuidedOptions& guided,
                          const SweepOptions& options, const CheckpointHooks& checkpoints) {
  const faults::SeedRange seeds = options.seeds;
  reports::SearchProgress done =
      checkpoints.resumed.value_or(reports::SearchProgress{.left = {{0, seeds.count}}});
  const RealClock::time_point started = RealClock::now() - done.spent;
  RealClock::time_point saved = RealClock::now();
  const auto save = [&](Ranges left) {
    saved = RealClock::now();
    done.left = std::move(left);
    done.spent = std::chrono::duration_cast<std::chrono::microseconds>(saved - started);
    checkpoints.keep(done);
  };
  EpisodeWorker worker(supply, guided, options);
  CorpusGatherer gatherer;
  bool has_begun = checkpoints.resumed.has_value();
  const PoolTasks tasks{
      [&](faults::SeedRange batch, ChildProcess::Progress& progress) {
        return pack(worker.run(batch, progress));
      },
      [&](const std::string& reply) {
        auto [summary, keepers] = unpack<EpisodeWorker::Batch>(reply);
        done.summary.merge(summary);
        for (Keeper& keeper : keepers) gatherer.add(std::move(keeper));
      },
      [&](std::uint64_t position, const ChildProcess::Death& death) {
        const std::uint64_t seed = seeds.first + position;
        done.summary.add({sim::Seed{seed}, death.kind, death.message, {seed}});
      },
      [&] {
        const bool has_time =
            !options.time_limit || RealClock::now() - started < *options.time_limit;
        return !done.summary.has_fatal_run() && (!std::exchange(has_begun, true) || has_time);
      },
      [&](const Ranges& left) {
        options.on_progress(done.summary);
        if (RealClock::now() - saved >= CheckpointHooks::kInterval) save(left);
      },
      [&] {
        const auto last = guided.last_seed ? guided.last_seed(done.summary) : std::nullopt;
        return last ? raw(*last) - seeds.first : UINT64_MAX;
      }};
  save(run_pool(tasks, Ranges(done.left),
                {options.jobs, options.hang_after, options.interrupted, guided.episode}));
  recover_lost_runs(worker, options, done.summary.run_errors);
  return {std::move(done.summary), gatherer.specimens()};
}

}  // namespace revenant::scenarios
