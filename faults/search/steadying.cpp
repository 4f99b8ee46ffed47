#include "faults/search/steadying.h"

#include "faults/search/relocation.h"
#include "sim/cluster/schedule.h"

namespace revenant::faults {
namespace {

constexpr std::uint64_t kMostSteadyingRuns = 500;

}  // namespace

Steadied steady_faults(const Specimen& specimen, const Verdict& verdict, bool may_move,
                       const std::function<bool(const Verdict&)>& fails_alike,
                       const ShrinkOptions& options) {
  std::uint64_t runs = 0;
  const auto probe = [&](const Specimen& each) {
    ++runs;
    return options.probe(each);
  };
  const auto can_go_on = [&] {
    return runs + 2 * kOtherTimings < std::min(kMostSteadyingRuns, options.most_runs) &&
           !options.interrupted();
  };
  // Tries the timings after `base`, and stops once `needed` is out of reach.
  const auto count_failing = [&](const Specimen& each, std::uint64_t base, std::uint64_t needed) {
    std::uint64_t failing = 0;
    for (std::uint64_t left = kOtherTimings; left > 0 && failing + left >= needed; --left) {
      Specimen varied = each;
      varied.run.knobs.set(sim::schedule_knobs::timing, static_cast<std::int64_t>(base + left));
      for (const auto& [knob, value] : verdict.other_pace.entries()) {
        if (left % 2 == 0) varied.run.knobs.set(*knob, value);
      }
      failing += fails_alike(probe(varied)) ? 1U : 0U;
    }
    return failing;
  };

  Steadied best{specimen, verdict, std::nullopt};
  if (!can_go_on()) return best;
  best.timings = count_failing(specimen, 0, 0);
  for (std::size_t i = 0; may_move && i < specimen.run.plan->size(); ++i) {
    for (const Fault& placing : other_placings((*best.specimen.run.plan)[i], best.verdict.sites)) {
      if (best.timings == kOtherTimings || !can_go_on()) break;
      Specimen candidate = best.specimen;
      (*candidate.run.plan)[i] = placing;
      const Verdict own = probe(candidate);
      if (!fails_alike(own) || !own.unreached.empty()) continue;
      const std::uint64_t failing = count_failing(candidate, 0, *best.timings + 1);
      if (failing > *best.timings) best = {candidate, own, failing};
    }
  }
  // The timings that a placing was chosen for would flatter it.
  if (best.specimen.run.plan != specimen.run.plan)
    best.timings = count_failing(best.specimen, kOtherTimings, 0);
  return best;
}

}  // namespace revenant::faults
