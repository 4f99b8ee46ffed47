#include "scenarios/runner/checked_run.h"

#include "reports/story/trace.h"

namespace revenant::scenarios {

std::optional<faults::Run> run_checked(const faults::Workload& workload, sim::Seed seed,
                                       const std::function<faults::Case()>& choose, bool twice,
                                       reports::Summary& summary) {
  try {
    faults::Run run = workload.run(choose(), twice ? sim::Recording::full : sim::Recording::brief);
    if (twice) {
      ++summary.reruns;
      const faults::Run again = workload.run(run.replayable, sim::Recording::full);
      if (again.outcome.history.digest != run.outcome.history.digest) {
        summary.add({seed, "nondeterminism", reports::first_difference(run, again)});
        return std::nullopt;
      }
    }
    summary.add(run);
    return run;
  } catch (const std::exception& error) {
    summary.add({seed, "assertion", error.what()});
    return std::nullopt;
  }
}

}  // namespace revenant::scenarios
