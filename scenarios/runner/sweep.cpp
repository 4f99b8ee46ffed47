#include "scenarios/runner/sweep.h"

#include "faults/input/bad_input.h"
#include "faults/workload/verdict.h"
#include "scenarios/runner/checked_run.h"

namespace revenant::scenarios {
namespace {

void run_seed(const faults::Workload& workload, std::uint64_t number, const SweepOptions& options,
              reports::Summary& summary) {
  const sim::Seed seed{number};
  run_checked(workload, {seed, number, (number - options.seeds.first) % kRerunEvery == 0}, summary);
}

reports::Breakage blame_seed(std::uint64_t number) { return {sim::Seed{number}, "", "", {number}}; }

}  // namespace

reports::Summary sweep(const faults::Workload& workload, const SweepOptions& options,
                       const Journal& journal) {
  const auto run = [&](std::uint64_t number, Parcel& parcel) {
    if (!options.shard.owns(number - options.seeds.first)) return;
    run_seed(workload, number, options, parcel.summary);
  };
  reports::Summary summary = run_errands({run, blame_seed}, options, journal).summary;
  summary.list(workload.vocabulary());
  return summary;
}

reports::Summary sweep(const Inputs& inputs, const SweepOptions& options, const Journal& journal) {
  const auto run = [&](std::uint64_t number, Parcel& parcel) {
    if (!options.shard.owns(number - options.seeds.first)) return;
    const sim::Seed seed{number};
    try {
      const auto workload = inputs(seed)->build();
      parcel.summary.list(workload->vocabulary());
      run_seed(*workload, number, options, parcel.summary);
    } catch (const faults::BadInput& error) {
      parcel.summary.add({seed, kRefusal, error.what(), {number}});
    } catch (const std::exception& error) {
      parcel.summary.add({seed, std::string(faults::Symptom::kAssertion), error.what(), {number}});
    }
  };
  return run_errands({run, blame_seed}, options, journal).summary;
}

}  // namespace revenant::scenarios
