#include "scenarios/runner/episode_worker.h"

#include <map>

#include "faults/input/bad_input.h"
#include "scenarios/runner/isolation.h"

namespace revenant::scenarios {
namespace {

/// Adds `one`, which is of a single run, with what it takes to make that run again.
void add_run(reports::Summary one, sim::Seed seed, const std::string& scenario,
             reports::Summary& summary) {
  for (auto& entry : one.findings) {
    entry.second.seed = seed;
    entry.second.evidence.scenario = scenario;
  }
  for (reports::RunError& run_error : one.run_errors) run_error.evidence.scenario = scenario;
  summary.merge(one);
}

/// In an order that depends on `seed`. A few cases of a scenario stay together and share its build,
/// but one that has many does not hold up the others.
std::vector<faults::Specimen> in_turns(const std::vector<faults::Specimen>& corpus,
                                       sim::Seed seed) {
  constexpr std::size_t kCasesInATurn = 4;
  std::map<std::uint64_t, std::size_t> taken;
  std::multimap<std::pair<std::size_t, std::uint64_t>, const faults::Specimen*> turns;
  for (const faults::Specimen& each : corpus) {
    const std::uint64_t scenario = sim::mix(raw(seed), sim::hash_bytes(each.scenario));
    turns.emplace(std::pair(taken[scenario]++ / kCasesInATurn, scenario), &each);
  }
  std::vector<faults::Specimen> ordered;
  ordered.reserve(corpus.size());
  for (const auto& turn : turns) ordered.push_back(*turn.second);
  return ordered;
}

}  // namespace

EpisodeWorker::Batch EpisodeWorker::run(faults::SeedRange positions,
                                        ChildProcess::Progress& progress) {
  Batch batch;
  for (std::uint64_t position = positions.first; position - positions.first < positions.count;
       ++position) {
    progress = position;
    if (!options_.shard.owns(position / guided_.episode)) continue;
    if (!search_ || position != position_ || position % guided_.episode == 0)
      begin_episode(position);
    make_run(batch);
    if (guided_.last_seed && guided_.last_seed(batch.summary)) break;
  }
  return batch;
}

void EpisodeWorker::begin_episode(std::uint64_t position) {
  position_ = position - position % guided_.episode;
  const sim::Seed seed{options_.seeds.first + position_};
  std::vector<faults::Specimen> inherited =
      guided_.corpus ? in_turns(*guided_.corpus, seed) : std::vector<faults::Specimen>{};
  search_.emplace(supply_, seed, std::move(inherited));
  for (Batch repeated; position_ < position; ChildProcess::show_life()) make_run(repeated);
}

void EpisodeWorker::make_run(Batch& batch) {
  const std::uint64_t position = position_++;
  const sim::Seed seed{options_.seeds.first + position};
  std::optional<std::string> built;
  std::optional<faults::GuidedSearch::Step> step;
  reports::Summary one;
  try {
    step.emplace(search_->next(seed, [&](const std::string& text) {
      built = text;
      if (on_specimen) on_specimen({text});
    }));
  } catch (const std::exception& error) {
    const bool is_refusal = dynamic_cast<const faults::BadInput*>(&error) != nullptr;
    const auto kind = is_refusal ? faults::Symptom::kRefusal : faults::Symptom::kAssertion;
    one.add({seed, std::string(kind), error.what(), {raw(seed)}});
    return add_run(std::move(one), seed, built.value_or(""), batch.summary);
  }
  if (on_specimen) on_specimen({step->scenario, step->run});
  if (built) one.list(step->workload.inventory());
  one.reach.active_bugs = active_bugs_;
  const bool twice = position % guided_.episode % faults::kRerunEvery == 0;
  auto run = run_checked(step->workload,
                         {seed, raw(seed), twice, step->run, true, step->run.has_value()}, one);
  active_bugs_ = one.reach.active_bugs;
  std::optional<faults::Case> made;
  if (run && guided_.corpus && run->outcome.violations.empty()) made = run->replayable;
  auto [discoveries, rare_steps] = search_->observe(std::move(run));
  for (const faults::Behaviour each : rare_steps) batch.summary.reach.discovery.add(sim::raw(each));
  if (made && !discoveries.empty())
    batch.keepers.push_back({position, {step->scenario, std::move(made)}, std::move(discoveries)});
  add_run(std::move(one), seed, step->scenario, batch.summary);
}

}  // namespace revenant::scenarios
