#include "scenarios/runner/searches.h"

#include "faults/search/nearby.h"
#include "scenarios/runner/isolation.h"
#include "scenarios/runner/search_driver.h"

namespace revenant::reports {
REVENANT_FIELDS(RunSample, values)
}  // namespace revenant::reports
namespace revenant::scenarios {
namespace {

template <class Feedback>
reports::SearchProgress search(faults::Strategy<Feedback>& strategy,
                               const faults::Workload& workload, const SweepOptions& options,
                               const CheckpointHooks& checkpoints = {},
                               std::uint64_t most_runs = UINT64_MAX) {
  reports::SearchProgress done =
      SearchDriver(strategy, workload, options, checkpoints).run(most_runs);
  done.summary.list(workload.inventory());
  return done;
}

class SamplingSweep final : public faults::SeedSweep<reports::RunSample> {
 public:
  SamplingSweep(faults::SeedRange seeds, std::uint32_t warm_up, std::vector<std::string> judged)
      : SeedSweep(seeds), warm_up_(warm_up), judged_(std::move(judged)) {}

  [[nodiscard]] reports::RunSample examine(std::uint64_t /*position*/,
                                           const faults::Run& run) const override {
    return reports::RunSample::of(run, warm_up_, judged_);
  }

  void observe(Results results) override {
    for (const auto& entry : results) samples.push_back(entry.second);
  }

  std::vector<reports::RunSample> samples;

 private:
  std::uint32_t warm_up_;
  std::vector<std::string> judged_;
};

}  // namespace

reports::Summary sweep(const faults::Workload& workload, const SweepOptions& options,
                       const CheckpointHooks& checkpoints) {
  faults::SeedSweep<> strategy(options.seeds, options.shard);
  return search(strategy, workload, options, checkpoints).summary;
}

Exploration explore(const faults::Workload& workload, const faults::ExploreOptions& options,
                    const SweepOptions& sweep_options, const CheckpointHooks& checkpoints) {
  faults::ExhaustiveSearch strategy(workload, options, sweep_options.shard);
  reports::SearchProgress done =
      search(strategy, workload, sweep_options, checkpoints, options.most_runs);
  reports::Coverage coverage{0, std::move(done.depths), {}};
  coverage.depths.resize(options.faults);
  const sim::History& fault_free = strategy.space().fault_free;
  for (const sim::PassedPoint& point : fault_free.points)
    coverage.points += point.operation->is(sim::Operation::kBackground) ? 0U : 1U;
  if (!fault_free.hosts.empty())
    coverage.bounds = search_bounds(strategy.space(), options.schedules);
  return {std::move(done.summary), std::move(coverage)};
}

std::pair<reports::Summary, reports::Neighbourhood> try_nearby(const faults::Workload& workload,
                                                               const faults::Case& original,
                                                               const SweepOptions& options) {
  faults::NearbySearch strategy(
      original, probe({std::make_shared<faults::NoInput>(workload), original}, options.hang_after),
      options.seeds.count);
  reports::Summary summary = search(strategy, workload, options).summary;
  const reports::Neighbourhood tally{summary.runs, summary.runs - strategy.passed - strategy.stale,
                                     strategy.stale};
  return {std::move(summary), tally};
}

std::pair<reports::Summary, std::vector<reports::RunSample>> sample_runs(
    const faults::Workload& workload, std::uint32_t warm_up, const SweepOptions& options) {
  SamplingSweep strategy(options.seeds, warm_up, workload.inventory().properties);
  reports::Summary summary = search(strategy, workload, options).summary;
  return {std::move(summary), std::move(strategy.samples)};
}

}  // namespace revenant::scenarios
