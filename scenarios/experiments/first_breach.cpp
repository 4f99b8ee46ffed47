#include "scenarios/experiments/first_breach.h"

#include <algorithm>

#include "faults/input/bad_input.h"
#include "scenarios/runner/checked_run.h"

namespace revenant::scenarios {

namespace {

auto rank_of(const reports::Breakage& breakage) {
  return std::pair(breakage.kind != kNondeterminism, breakage.seed);
}

}  // namespace

FirstBreach first_breach(const Inputs& inputs, const std::string& property, SweepOptions pace,
                         const PursuitOptions& pursuit) {
  const SeedRange all = pace.seeds;
  FirstBreach result;
  while (result.runs < all.count && !pace.interrupted()) {
    // Few runs are wasted past the first breach, and few processes before it.
    pace.seeds = {all.first + result.runs,
                  std::min(all.count - result.runs, 4 * pace.jobs + result.runs / 4)};
    reports::Summary summary = sweep(inputs, pace);
    auto finding = summary.findings.extract(property);
    for (const reports::Breakage& breakage : summary.breakages) {
      if (finding && breakage.seed > finding.mapped().seed) continue;
      if (breakage.kind == kRefusal) throw faults::BadInput(breakage.message);
      if (!result.breakage || rank_of(breakage) < rank_of(*result.breakage))
        result.breakage = breakage;
    }
    if (!finding) {
      result.runs += summary.runs;
      continue;
    }
    reports::Summary one;
    one.findings.insert(std::move(finding));
    pursue(one, inputs, pursuit);
    result.finding = one.findings.at(property);
    result.runs = raw(result.finding->seed) - all.first + 1;
    break;
  }
  return result;
}

}  // namespace revenant::scenarios
