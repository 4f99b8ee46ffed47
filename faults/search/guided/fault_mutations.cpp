// The mutations that add faults.

#include "faults/inject/tolerance_budget.h"
#include "faults/search/guided/mutator.h"
#include "faults/search/guided/placing.h"
#include "faults/search/guided/related_points.h"

namespace revenant::faults {
namespace {

/// Null if the parent admits none.
const Attack* attack_for_a_volley(const Parent& parent, sim::Random& random) {
  WeightedDraw<const Attack*> draw;
  for (const Attack& attack : attacks()) {
    const FaultKind kind = attack.kinds.front();
    // Without retries, the first call that fails ends the job.
    const bool is_survived =
        parent.surface.store_tries != 1 || kind == FaultKind::delay || is_staleness(kind);
    if (parent.admits(kind) && is_survived) draw.add(&attack, attack.volleys);
  }
  return draw.draw(random).value_or(nullptr);
}

/// So that it is over before a time-out takes it for a loss.
void keep_short(Fault& fault, sim::Random& random) {
  if (!fault.lasts() || is_staleness(fault.kind)) return;
  fault.until = {};
  if (!is_outage(fault.kind)) fault.until.after = std::chrono::milliseconds(random.spread(2, 4000));
}

}  // namespace

bool Mutator::add_faults(const Parent& parent, Case& child) {
  const std::size_t points = parent.behaviours.at_points.size();
  std::size_t first = 0;
  Targets::Filter is_related;
  if (const Plan& struck = parent.run.plan(); !struck.empty() && random_.percent(75)) {
    first = parent.position_of(random_.percent(70) ? struck.back() : random_.pick(struck));
    if (first < points && random_.percent(25)) is_related = around_conflicts_with(parent, first);
  }
  const WeightedDraw<Target> targets = targets_.of_attacks(parent, first, is_related, random_);
  Plan& plan = child.plan.value();
  // Most faults are survived, so a long run has room for several.
  for (std::size_t left = 1 + random_.below(std::min<std::size_t>(2 + points / 300, 7)); left > 0;
       --left) {
    const auto target = targets.draw(random_);
    if (!target) return false;
    const std::size_t entry = plan.size();
    if (place(parent, *target, random_, plan) && is_allowed(child, parent.surface)) {
      aims_.emplace_back(*target, plan[entry]);
    } else {
      targets_.count(*target, false);
      plan.resize(entry);
    }
  }
  if (!aims_.empty()) add_partner(parent, aims_.front().first, child);
  return !aims_.empty();
}

// What a job is meant to survive can be tried at many points in one run.
bool Mutator::add_volley(const Parent& parent, Case& child) {
  const Attack* attack = attack_for_a_volley(parent, random_);
  if (attack == nullptr) return false;
  const WeightedDraw<Target> targets = targets_.of_attacks(parent, 0, {}, random_, attack);
  Plan& plan = child.plan.value();
  std::optional<Target> first;
  for (std::int64_t left = random_.between(4, 20); left > 0; --left) {
    const auto target = targets.draw(random_);
    const std::size_t entry = plan.size();
    if (!target || !place(parent, *target, random_, plan)) continue;
    plan.resize(entry + 1);
    keep_short(plan.back(), random_);
    const auto is_alike = [&](const Fault& each) { return may_be_one_call(each, plan.back()); };
    if (std::ranges::count_if(plan, is_alike) > 1 || !is_allowed(child, parent.surface))
      plan.pop_back();
    else if (!first)
      first = target;
  }
  if (first) add_partner(parent, *first, child);
  return first.has_value();
}

// Either fault alone is mostly harmless, and shows nothing new for the search to build on.
void Mutator::add_partner(const Parent& parent, const Target& first, Case& child) {
  if (child.profile != Profile::swarm) return;
  Plan& plan = child.plan.value();
  if (is_staleness(first.attack->kinds.front()) && random_.percent(60)) {
    const Targets::Filter readers = around_conflicts_with(parent, first.point);
    if (const auto second =
            targets_.of_attacks(parent, first.point, readers, random_).draw(random_))
      std::ignore = place(parent, *second, random_, plan);
  } else if (first.attack->manner == Attack::Manner::on_every_try &&
             parent.admits(FaultKind::delay) && random_.percent(25)) {
    const std::vector<std::size_t> owed = replies_owed_at(parent, first.point);
    if (owed.empty()) return;
    const auto at = PointName::of(parent.point(random_.pick(owed)), parent.run.outcome.history);
    if (std::ranges::count(plan, at, &Fault::at) == 0) plan.push_back({FaultKind::delay, at});
  }
}

}  // namespace revenant::faults
