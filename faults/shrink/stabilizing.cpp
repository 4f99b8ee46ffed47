#include "faults/shrink/stabilizing.h"

#include "faults/shrink/fault_variants.h"
#include "sim/cluster/schedule.h"

namespace revenant::faults {
namespace {

constexpr std::uint64_t kMostSteadyingRuns = 500;
constexpr std::uint64_t kMostSteadyingRunsOfPrograms = 40;

/// Makes the runs of one attempt at steadying, within its budget.
struct TimingTrials {
  const sim::KnobValues& other_timing;
  const std::function<bool(const Verdict&)>& fails_alike;
  const ShrinkOptions& options;
  std::uint64_t most_runs;
  std::uint64_t runs = 0;

  Verdict probe(const Reproducer& reproducer) {
    ++runs;
    return options.probe(reproducer);
  }

  /// Whether there are runs left to try a placing, and then to measure the best.
  [[nodiscard]] bool can_go_on() const {
    return runs + 2 * kOtherTimings < std::min(most_runs, options.most_runs) &&
           !options.interrupted();
  }

  /// Tries the timings after `base`, and stops once `needed` is out of reach.
  std::uint64_t count_failing(const Reproducer& reproducer, std::uint64_t base,
                              std::uint64_t needed) {
    std::uint64_t failing = 0;
    for (std::uint64_t left = kOtherTimings; left > 0 && failing + left >= needed; --left) {
      Reproducer varied = reproducer;
      varied.run.knobs.set(sim::schedule_knobs::timing, static_cast<std::int64_t>(base + left));
      for (const auto& [knob, value] : other_timing.entries()) {
        if (left % 2 == 0) varied.run.knobs.set(*knob, value);
      }
      failing += fails_alike(probe(varied)) ? 1U : 0U;
    }
    return failing;
  }
};

/// Puts one fault that always works in the place of a plan, often empty, that needs luck. The case
/// gets a timing under which it passes without that fault.
void replace_luck(TimingTrials& trials, Stabilized& best) {
  Reproducer candidate = best.reproducer;
  candidate.run.plan = Plan{};
  Verdict unharmed = trials.probe(candidate);
  for (std::uint64_t timing = 1; !unharmed.failures.empty(); ++timing) {
    if (timing > kOtherTimings || !trials.can_go_on()) return;
    candidate.run.knobs.set(sim::schedule_knobs::timing, static_cast<std::int64_t>(timing));
    unharmed = trials.probe(candidate);
  }
  for (const Fault& pause : pauses_at(unharmed.sites)) {
    if (!trials.can_go_on()) return;
    candidate.run.plan = {pause};
    candidate.run.calm = default_calm(*candidate.run.plan);
    const Verdict own = trials.probe(candidate);
    if (!trials.fails_alike(own) ||
        trials.count_failing(candidate, 0, kOtherTimings) < kOtherTimings)
      continue;
    best = {candidate, own, kOtherTimings};
    return;
  }
}

}  // namespace

Stabilized stabilize_faults(const Reproducer& reproducer, const Verdict& verdict, bool may_move,
                            const std::function<bool(const Verdict&)>& fails_alike,
                            const ShrinkOptions& options) {
  TimingTrials trials{verdict.other_timing, fails_alike, options,
                      verdict.has_programs ? kMostSteadyingRunsOfPrograms : kMostSteadyingRuns};
  Stabilized best{reproducer, verdict, std::nullopt};
  if (!trials.can_go_on()) return best;
  best.timings = trials.count_failing(reproducer, 0, 0);
  for (std::size_t i = 0; may_move && i < reproducer.run.plan->size(); ++i) {
    for (const Fault& placing :
         other_placings((*best.reproducer.run.plan)[i], best.verdict.sites)) {
      if (best.timings == kOtherTimings || !trials.can_go_on() ||
          2 * trials.runs > trials.most_runs)
        break;
      Reproducer candidate = best.reproducer;
      (*candidate.run.plan)[i] = placing;
      const Verdict own = trials.probe(candidate);
      if (!fails_alike(own) || !own.unreached.empty()) continue;
      const std::uint64_t failing = trials.count_failing(candidate, 0, *best.timings + 1);
      if (failing > *best.timings) best = {candidate, own, failing};
    }
  }
  if (may_move && best.timings < kOtherTimings) replace_luck(trials, best);
  // The timings that a placing was chosen for would flatter it.
  if (best.reproducer.run.plan != reproducer.run.plan)
    best.timings = trials.count_failing(best.reproducer, kOtherTimings, 0);
  return best;
}

}  // namespace revenant::faults
