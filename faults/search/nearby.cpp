#include "faults/search/nearby.h"

#include "faults/shrink/fault_variants.h"
#include "sim/cluster/schedule.h"
#include "sim/kernel/random.h"

namespace revenant::faults {
namespace {

constexpr std::ptrdiff_t kFarthestMove = 6;

void vary(Fault& fault, const Verdict& verdict, sim::Random& random) {
  const std::vector<Fault> moved = neighbours(fault, verdict.sites, kFarthestMove);
  if (!moved.empty() && random.percent(70)) fault = random.pick(moved);
  if (fault.until.after && random.percent(50))
    fault.until.after =
        std::min(*fault.until.after * random.between(50, 200) / 100, sim::kLongestDuration);
  if (!fault.until.at || !random.percent(40)) return;
  const std::vector<Fault> ends =
      neighbours({FaultKind::pause, *fault.until.at}, verdict.sites, kFarthestMove);
  if (!ends.empty()) fault.until.at = random.pick(ends).at;
}

}  // namespace

Case variation_of(const Case& original, const Verdict& verdict, std::uint64_t number) {
  namespace knobs = sim::schedule_knobs;
  sim::Random random(original.seed, "nearby", number);
  Case varied = original;
  varied.knobs.set(knobs::timing, random.between(1, 1'000'000));
  for (const sim::Knob* knob : {&knobs::slow_scopes, &knobs::stall}) {
    if (random.percent(20)) varied.knobs.set(*knob, random.pick(knob->swarm));
  }
  Plan& plan = *varied.plan;
  if (const auto repaired = relocations(plan, verdict); !repaired.empty())
    plan = random.pick(repaired);
  if (plan.empty() || number % 3 == 1) return varied;
  // A moved fault may be more than the profile promises to survive.
  varied.profile = Profile::plan;
  vary(plan[random.below(plan.size())], verdict, random);
  return varied;
}

}  // namespace revenant::faults
