#include "scenarios/runner/checked_run.h"

#include "faults/search/verdict.h"
#include "reports/story/trace.h"

namespace revenant::scenarios {

std::optional<faults::Run> run_checked(const faults::Workload& workload, const RunOrder& order,
                                       reports::Summary& summary) {
  const auto give_up = [&](std::string_view kind, std::string message) {
    summary.add({order.seed, std::string(kind), std::move(message), {order.rank, order.given}});
    return std::nullopt;
  };
  try {
    faults::Run run = workload.run(
        order.given ? *order.given : workload.choose(order.seed),
        order.twice || order.in_full ? sim::Recording::full : sim::Recording::brief, order.watch);
    if (order.twice) {
      ++summary.reruns;
      const faults::Run again = workload.run(run.replayable, sim::Recording::full);
      if (again.outcome.history.digest != run.outcome.history.digest)
        return give_up(kNondeterminism, reports::first_difference(run, again));
    }
    summary.add(run, order.rank);
    return run;
  } catch (const std::exception& error) {
    return give_up(faults::Symptom::of(error).kind, error.what());
  }
}

}  // namespace revenant::scenarios
