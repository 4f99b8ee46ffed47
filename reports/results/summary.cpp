#include "reports/results/summary.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "faults/workload/verdict.h"
#include "reports/story/narration.h"

namespace revenant::reports {
namespace {

void keep_lowest(Finding& kept, const Finding& other) {
  if (kept.runs == 0 || other.evidence.rank < kept.evidence.rank)
    std::tie(kept.seed, kept.message, kept.evidence) =
        std::tie(other.seed, other.message, other.evidence);
  kept.runs += other.runs;
  kept.permanent_runs += other.permanent_runs;
  kept.silent_runs += other.silent_runs;
}

void keep_lowest(std::vector<RunError>& kept, RunError run_error) {
  const auto later = std::ranges::find_if(
      kept, [&](const RunError& each) { return each.evidence.rank > run_error.evidence.rank; });
  kept.insert(later, std::move(run_error));
  if (kept.size() <= Summary::kMostRunErrorsKept) return;
  // A repeat goes first, so that a frequent cause does not hide a rare one.
  for (auto last = kept.end(); last-- != kept.begin() + 1;) {
    const faults::Symptom symptom{last->kind, last->message};
    if (std::any_of(kept.begin(), last, [&](const RunError& each) {
          return symptom.is_like({each.kind, each.message});
        })) {
      kept.erase(last);
      return;
    }
  }
  kept.pop_back();
}

void keep_lowest(std::optional<sim::Seed>& kept, sim::Seed seed) {
  kept = std::min(kept.value_or(seed), seed);
}

}  // namespace

void Summary::list(const faults::Inventory& inventory) {
  for (const faults::FaultKind kind : inventory.fault_kinds)
    count(runs_by_fault, info(kind).name, 0);
  for (const sim::Probe* probe : inventory.probes) count(runs_by_probe, probe->name(), 0);
}

// A sum does not depend on order, and the sum of one run is that run's own digest.
void Summary::add(const faults::Run& run, std::uint64_t rank) {
  const properties::Outcome& outcome = run.outcome;
  const sim::Seed seed = run.replayable.seed;
  ++runs;
  digest += outcome.history.digest;
  events += outcome.history.event_count;
  simulated_time += outcome.simulated_time;
  jobs_succeeded += outcome.jobs_succeeded;
  jobs_failed += outcome.jobs_failed;
  for (const std::string& failure : outcome.failures) count(jobs_by_failure, failure, 1);
  for (const std::string& name : outcome.history.unimplemented)
    count(runs_by_unimplemented, name, 1);
  cpu.add(outcome.cpu);
  usage.add(outcome.history.usage);
  cache.add(outcome.cache);
  reach.add(outcome);
  peak_memory = std::max(peak_memory, outcome.peak_memory);
  if (outcome.jobs_succeeded > 0 && outcome.jobs_failed == 0) keep_lowest(first_success, seed);
  for (const std::string_view probe : outcome.probes) count(runs_by_probe, probe, 1);

  const faults::Plan& plan = run.plan();
  std::set<faults::FaultKind> kinds;
  for (std::size_t i = 0; i < plan.size(); ++i) {
    if (std::ranges::binary_search(run.unreached, i)) {
      ++runs_missing[fmt::format("fault {} ({}{}{})", i + 1, plan[i].host,
                                 plan[i].host.empty() ? "" : " ", describe(plan[i]))];
    } else {
      ++faults_struck;
      if (kinds.insert(plan[i].kind).second) count(runs_by_fault, info(plan[i].kind).name, 1);
    }
  }
  for (const std::size_t i : run.unreleased)
    count(runs_unreleased, fmt::format("fault {}", i + 1), 1);
  for (const properties::Violation& violation : outcome.violations)
    keep_lowest(findings[violation.property], {1,
                                               seed,
                                               violation.message,
                                               {rank, run.replayable},
                                               violation.is_permanent ? 1U : 0U,
                                               violation.is_silent ? 1U : 0U});
}

void Summary::add(RunError run_error) {
  ++runs;
  ++broken_runs;
  keep_lowest(run_errors, std::move(run_error));
}

bool Summary::has_fatal_run() const {
  return std::ranges::any_of(run_errors, [](const RunError& each) {
    return each.kind == faults::Symptom::kProgram || each.kind == faults::Symptom::kLimit;
  });
}

void Summary::merge(const Summary& other) {
  runs += other.runs;
  digest += other.digest;
  events += other.events;
  simulated_time += other.simulated_time;
  jobs_succeeded += other.jobs_succeeded;
  jobs_failed += other.jobs_failed;
  faults_struck += other.faults_struck;
  reruns += other.reruns;
  broken_runs += other.broken_runs;
  add_counts(jobs_by_failure, other.jobs_by_failure);
  add_counts(runs_by_unimplemented, other.runs_by_unimplemented);
  cpu.add(other.cpu);
  usage.add(other.usage);
  cache.add(other.cache);
  reach.merge(other.reach);
  peak_memory = std::max(peak_memory, other.peak_memory);
  if (other.first_success) keep_lowest(first_success, *other.first_success);
  add_counts(runs_by_fault, other.runs_by_fault);
  add_counts(runs_by_probe, other.runs_by_probe);
  for (const auto& [fault, times] : other.runs_missing) runs_missing[fault] += times;
  add_counts(runs_unreleased, other.runs_unreleased);
  for (const auto& [property, finding] : other.findings) keep_lowest(findings[property], finding);
  for (const RunError& run_error : other.run_errors) keep_lowest(run_errors, run_error);
}

}  // namespace revenant::reports
