#include "faults/search/guided/placing.h"

#include "faults/inject/swarm_config.h"

namespace revenant::faults {
namespace {

using Manner = Attack::Manner;
using sim::PassedPoint;

/// Makes the tries that follow the plan's last entry fail, until their caller gives up.
void fail_retries(const sim::Operation& operation, const FaultSurface& surface, sim::Random& random,
                  Plan& plan) {
  Fault again = plan.back();
  std::int64_t tries = surface.message_tries;
  if (operation.is(sim::Operation::kStore)) {
    again = {FaultKind::error_before, again.at};
    again.at.moment = sim::Moment::request;
    tries = surface.store_tries;
  }
  if (tries == 0) tries = random.between(2, 6);
  // Some callers try again on top of their client.
  if (random.percent(15)) tries *= random.between(2, 3);
  for (tries = std::min<std::int64_t>(tries, 20); tries > 1; --tries) {
    ++again.at.ordinal;
    if (std::ranges::count(plan, again) == 0) plan.push_back(again);
  }
}

/// It also draws the fault's shape, which depends on the victim.
bool choose_victim(const Parent& parent, const Target& target, sim::Random& random, Fault& fault) {
  const sim::History& history = parent.run.outcome.history;
  const PassedPoint& point = parent.point(target.point);
  const bool is_tolerable = parent.run.replayable.profile == Profile::tolerable;
  std::string role;
  if (info(fault.kind).target == FaultKindInfo::Target::host) {
    std::size_t victim =
        raw(target.attack->manner == Manner::on_callee ? point.callee : point.caller);
    if (!is_tolerable && random.percent(8)) victim = random.below(history.hosts.size());
    role = history.roles[victim];
    if (is_tolerable ? role != parent.surface.tolerance.role
                     : std::ranges::count(parent.surface.victims, role, &Victims::role) == 0)
      return false;
    if (victim != raw(point.caller)) fault.host = history.hosts[victim];
  }
  shape_fault(fault, role, random, parent.surface, is_tolerable);
  return true;
}

}  // namespace

bool place(const Parent& parent, const Target& target, sim::Random& random, Plan& plan) {
  const PassedPoint& point = parent.point(target.point);
  const Attack& attack = *target.attack;
  std::vector<FaultKind> kinds;
  std::ranges::copy_if(attack.kinds, std::back_inserter(kinds), [&](FaultKind kind) {
    return parent.admits(kind) && attack.fits(kind, point);
  });
  // What a host has on its own disk matters when it comes back.
  if (point.operation->is(sim::Operation::kLocal) &&
      std::ranges::count(kinds, FaultKind::restart) > 0 && random.percent(70))
    kinds = {FaultKind::restart};
  Fault fault{random.pick(kinds), PointName::of(point, parent.run.outcome.history)};
  const auto is_same = [&](const Fault& each) {
    return each.at == fault.at && each.kind == fault.kind;
  };
  const bool fails_for_good = attack.manner == Manner::on_every_try;
  if (std::ranges::any_of(plan, is_same) ||
      (!fails_for_good && !choose_victim(parent, target, random, fault)))
    return false;
  plan.push_back(std::move(fault));
  if (fails_for_good ||
      (attack.manner == Manner::in_doubt && parent.run.replayable.profile == Profile::swarm &&
       parent.admits(FaultKind::error_before) && random.percent(35)))
    fail_retries(*point.operation, parent.surface, random, plan);
  return true;
}

}  // namespace revenant::faults
