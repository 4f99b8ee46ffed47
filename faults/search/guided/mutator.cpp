#include "faults/search/guided/mutator.h"

#include "faults/inject/tolerance_budget.h"
#include "faults/search/guided/weighted_draw.h"

namespace revenant::faults {
namespace {

constexpr std::size_t kLongestPlan = 12;

/// Few faults differ at the effect from what they do at the request or the reply.
std::uint64_t weight_of(const sim::PassedPoint& point) {
  const std::uint64_t weight = point.moment == sim::Moment::effect ? 1 : 4;
  if (point.operation->is(sim::Operation::kBackground)) return weight;
  return weight * (point.operation->is(sim::Operation::kWrites) ? 8 : 4);
}

}  // namespace

Case Mutator::child_of(const Parent& parent) {
  constexpr int kTries = 20;
  for (int tries = 0; tries < kTries; ++tries) {
    Case child = parent.run.replayable;
    if (mutate(parent, child) && is_allowed(child, parent.workload.fault_surface_of(child)))
      return child;
  }
  Case child = parent.run.replayable;
  child.seed = sim::Seed{random_.next() >> 32U};
  return child;
}

bool Mutator::mutate(const Parent& parent, Case& child) {
  Plan& plan = child.plan.value();
  // The last fault is mostly the one that the parent was made for.
  const std::size_t entry = random_.percent(60) ? plan.size() - 1 : random_.below(plan.size());
  const bool is_open = !plan.empty() && plan[entry].lasts() && !plan[entry].until.is_stated();
  if (!plan.empty() && random_.percent(is_open ? 40 : 12))
    return info(plan[entry].kind).lasts && move_end(parent, entry, child);
  const std::uint64_t choice = random_.below(100);
  if (choice < 10) return change_knobs(parent, child);
  if (choice < 13) {
    child.seed = sim::Seed{random_.next() >> 32U};
    return !plan.empty();
  }
  if (choice < 18) return !plan.empty() && repeat_fault(plan, entry);
  if (random_.below(kLongestPlan) < plan.size() || plan.size() > kLongestPlan)
    plan.erase(plan.begin() + static_cast<std::ptrdiff_t>(random_.below(plan.size())));
  if (!add_fault(parent, child)) return false;
  // Most faults are survived, so a long run has room for several.
  const std::size_t room = 1 + parent.behaviours.at_points.size() / 300;
  for (std::size_t more = random_.below(std::min(room, kLongestPlan / 2) + 1); more > 0; --more) {
    Case fuller = child;
    if (add_fault(parent, fuller) && is_allowed(fuller, parent.surface)) child = std::move(fuller);
  }
  return true;
}

bool Mutator::change_knobs(const Parent& parent, Case& child) {
  const std::uint64_t share = random_.pick(std::array<std::uint64_t, 3>{10, 30, 100});
  const Case other = parent.workload.choose_without_faults(sim::Seed{random_.next()});
  for (const auto& [knob, value] : other.knobs.entries()) {
    if (random_.percent(share)) child.knobs.set(*knob, value);
  }
  return child.knobs.entries() != parent.run.replayable.knobs.entries();
}

std::optional<Mutator::Aim> Mutator::aim(const Parent& parent, std::size_t first,
                                         std::uint64_t purpose, const Filter& allows) {
  const std::size_t view = random_.below(Behaviours::kViews);
  std::vector<Aim> open;
  for (std::size_t i = first; i < parent.behaviours.at_points.size(); ++i) {
    if (allows && !allows(i)) continue;
    open.push_back({i, with(parent.behaviours.at_points[i].at(view), purpose)});
    ++like_points_[open.back().behaviour];
  }
  WeightedDraw<Aim> draw;
  for (const Aim& each : open) {
    const std::uint64_t weight = weight_of(parent.run.outcome.history.points[each.point]);
    draw.add(each, (weight << 32U) / like_points_[each.behaviour] / (4 + tries_[each.behaviour]));
  }
  for (const Aim& each : open) like_points_[each.behaviour] = 0;
  const auto drawn = draw.draw(random_);
  if (drawn) ++tries_[drawn->behaviour];
  return drawn;
}

}  // namespace revenant::faults
