#include "faults/workload/verdict.h"
#include "reports/story/story.h"
#include "scenarios/runner/child_process.h"
#include "scenarios/runner/isolation.h"

namespace revenant::scenarios {

namespace {

/// A planted bug has acted if the run would have gone otherwise without it.
void note_active_bugs(const faults::Workload& workload, const faults::Run& run,
                      reports::Reach& reach) {
  for (const sim::Bug* bug : workload.inventory().bugs) {
    if (reach.has_acted(bug->name)) continue;
    const faults::RunHooks hooks{.on_progress = ChildProcess::show_life, .without = bug};
    if (workload.run(run.replayable, sim::Recording::brief, hooks).outcome.history.digest !=
        run.outcome.history.digest)
      reach.add_active_bug(bug->name);
  }
}

void drop_unreached(faults::Run& run) {
  faults::Plan& plan = run.replayable.plan.value();
  for (const std::size_t entry : std::exchange(run.unreleased, {})) {
    // An outage without an end would be a single error.
    faults::Fault& fault = plan[entry];
    if (!fault.then && !is_outage(fault.kind)) fault.until.at.reset();
  }
  for (; !run.unreached.empty(); run.unreached.pop_back())
    plan.erase(plan.begin() + static_cast<std::ptrdiff_t>(run.unreached.back()));
}

}  // namespace

std::optional<faults::Run> run_checked(const faults::Workload& workload,
                                       const faults::Proposal& order, reports::Summary& summary,
                                       faults::RunHooks hooks) {
  const auto give_up = [&](std::string_view kind, std::string message) {
    summary.add({order.seed, std::string(kind), std::move(message), {order.rank, order.given}});
    return std::nullopt;
  };
  try {
    hooks.on_progress = ChildProcess::show_life;
    faults::Run run = workload.run(
        order.given ? *order.given
                    : workload.choose(order.seed, {.on_progress = hooks.on_progress}),
        order.twice || order.in_full ? sim::Recording::full : sim::Recording::brief, hooks);
    if (order.is_tentative) drop_unreached(run);
    if (order.twice) {
      ++summary.reruns;
      const faults::Run again =
          workload.run(run.replayable, sim::Recording::full, {.on_progress = hooks.on_progress});
      if (again.outcome.history.digest != run.outcome.history.digest)
        return give_up(faults::Symptom::kNondeterminism, reports::first_difference(run, again));
    }
    note_active_bugs(workload, run, summary.reach);
    summary.add(run, order.rank);
    return run;
  } catch (const std::exception& error) {
    return give_up(faults::Symptom::of(error).kind, error.what());
  }
}

}  // namespace revenant::scenarios
