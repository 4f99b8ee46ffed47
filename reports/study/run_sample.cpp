#include "reports/study/run_sample.h"

#include <algorithm>
#include <map>

#include "model/protocol/cache_facts.h"
#include "model/protocol/facts.h"

namespace revenant::reports {
namespace {

/// Whether readers get wrong data if `property` is broken.
bool guards_data(std::string_view property) {
  return compares_rows(property) || property == "durable" || property == "cache-fresh";
}

/// Follows the facts about one job.
struct JobAccount {
  std::optional<sim::Instant> started;
  std::optional<sim::Instant> succeeded;
  sim::Instant last_acceptance;
  properties::Measure task_commits;
  std::map<model::AttemptId, sim::Instant> finished;
  std::map<model::AttemptId, sim::Duration> cpu;
  std::map<model::Unit, model::AttemptId> accepted;

  void on(const model::Fact& fact, sim::Instant now) {
    if (std::holds_alternative<model::CoordinatorStarted>(fact) && !started) started = now;
    if (const auto* spent = std::get_if<model::CpuSpent>(&fact)) cpu[spent->attempt] += spent->cpu;
    if (const auto* ended = std::get_if<model::JobEnded>(&fact);
        ended != nullptr && ended->ending == model::JobEnded::Ending::succeeded && !succeeded)
      succeeded = now;
    const auto* step = std::get_if<model::AttemptFact>(&fact);
    if (step == nullptr || succeeded) return;
    if (step->step == model::AttemptStep::finished) finished[step->attempt] = now;
    if (step->step != model::AttemptStep::accepted) return;
    accepted[step->attempt.unit] = step->attempt;
    last_acceptance = now;
    if (const auto done = finished.find(step->attempt); done != finished.end())
      task_commits.add(now - done->second);
  }

  [[nodiscard]] double commit_seconds() const {
    return sim::in_seconds(task_commits.total) / static_cast<double>(task_commits.count) +
           sim::in_seconds(succeeded.value() - last_acceptance);
  }

  // Of a unit that streams, no attempt is accepted, and the last one's output counts.
  [[nodiscard]] sim::Duration wasted_cpu() const {
    std::map<model::Unit, model::AttemptId> kept = accepted;
    for (const auto& entry : cpu) {
      if (!accepted.contains(entry.first.unit)) kept[entry.first.unit] = entry.first;
    }
    sim::Duration wasted{};
    for (const auto& [attempt, spent] : cpu) {
      if (!succeeded || kept.at(attempt.unit) != attempt) wasted += spent;
    }
    return wasted;
  }
};

struct RunningMean {
  double sum = 0;
  double count = 0;

  void add(double value) {
    sum += value;
    ++count;
  }
  [[nodiscard]] std::optional<double> value() const {
    return count == 0 ? std::nullopt : std::optional(sum / count);
  }
};

void measure_jobs(const properties::Outcome& outcome, std::uint32_t warm_up, RunSample& sample) {
  std::map<model::JobId, JobAccount> jobs;
  RunningMean hits;
  for (const sim::Record& record : outcome.history.records) {
    if (const auto* fact = record.fact<model::Fact>()) jobs[job_of(*fact)].on(*fact, record.time);
    if (const auto* step = record.fact<model::CacheFact>();
        step != nullptr && is_access(step->step) && number(step->attempt.job) > warm_up)
      hits.add(step->step == model::CacheStep::hit || step->step == model::CacheStep::shared ? 1
                                                                                             : 0);
  }
  RunningMean latency;
  RunningMean commit;
  sim::Duration wasted{};
  for (const auto& [id, job] : jobs) {
    wasted += job.wasted_cpu();
    if (number(id) <= warm_up || !job.succeeded) continue;
    latency.add(sim::in_seconds(*job.succeeded - job.started.value_or(sim::Instant{})));
    if (job.task_commits.count > 0) commit.add(job.commit_seconds());
  }
  if (jobs.empty()) latency.add(sim::in_seconds(outcome.played_for));
  sample[Quantity::hit_ratio] = hits.value();
  if (sample[Quantity::success] == 1) {
    sample[Quantity::latency] = latency.value();
    sample[Quantity::commit_time] = commit.value();
  }
  if (jobs.empty()) return;
  sample[Quantity::wasted_cpu] = sim::in_seconds(wasted);
  sample[Quantity::peak_memory] = static_cast<double>(outcome.peak_memory);
}

}  // namespace

RunSample RunSample::of(const faults::Run& run, std::uint32_t warm_up,
                        const std::vector<std::string>& judged) {
  const properties::Outcome& outcome = run.outcome;
  RunSample sample;
  sample[Quantity::success] = outcome.jobs_succeeded > 0 && outcome.jobs_failed == 0 ? 1 : 0;
  const bool is_corrupt = std::ranges::any_of(outcome.violations, [](const auto& each) {
    return each.is_silent && each.is_permanent && guards_data(each.property);
  });
  if (std::ranges::any_of(judged, compares_rows))
    sample[Quantity::silent_corruption] = is_corrupt ? 1 : 0;
  sample[Quantity::violation] = outcome.violations.empty() ? 0 : 1;
  sample[Quantity::requests] = static_cast<double>(outcome.history.usage.requests());
  sample[Quantity::dollars] = outcome.history.usage.dollars();
  sample[Quantity::faults] = static_cast<double>(run.plan().size() - run.unreached.size());
  measure_jobs(outcome, warm_up, sample);
  return sample;
}

}  // namespace revenant::reports
