// The mutations that place a fault, or its end.

#include "faults/inject/swarm_config.h"
#include "faults/search/explorer.h"
#include "faults/search/guided/mutator.h"
#include "faults/search/guided/weighted_draw.h"

namespace revenant::faults {
namespace {

using sim::PassedPoint;

/// Recovery is what is under test, and a pause makes the best zombies.
std::uint64_t weight_of(FaultKind kind) {
  using enum FaultKind;
  if (kind == pause) return 16;
  if (kind == crash || kind == delay || kind == error_before || is_staleness(kind)) return 12;
  if (kind == clock_offset || kind == clock_drift || kind == slow_host) return 1;
  return info(kind).target == FaultKindInfo::Target::job ? 2 : 4;
}

/// The position of the point at which `fault` has struck in `run`.
std::size_t position_of(const Fault& fault, const Run& run) {
  const sim::History& history = run.outcome.history;
  const auto found = std::ranges::find_if(history.points, [&](const PassedPoint& point) {
    return point.ordinal == fault.at.ordinal && point.moment == fault.at.moment &&
           point.operation->name == fault.at.operation &&
           history.scopes[raw(point.scope)] == fault.at.scope;
  });
  return static_cast<std::size_t>(found - history.points.begin());
}

/// A time shortly before or after one of the time-outs that follow `origin`, counted from it.
std::optional<sim::Duration> around_a_time_out(const sim::History& history,
                                               const PassedPoint& origin, sim::Random& random) {
  using std::chrono::milliseconds;
  WeightedDraw<sim::Instant> draw;
  for (std::size_t i = raw(origin.after); i + 1 < history.events.size(); ++i) {
    // One that makes its caller announce something is the last of its kind.
    if (history.events[i].kind == sim::EventKind::timed_out)
      draw.add(history.events[i].time,
               history.events[i + 1].kind == sim::EventKind::recorded ? 8 : 1);
  }
  const auto time = draw.draw(random);
  if (!time || history.has_programs) return std::nullopt;
  const milliseconds distance{random.spread(1, 8000)};
  const auto span = std::chrono::round<milliseconds>(*time - origin.time) +
                    (random.percent(50) ? distance : -distance);
  return span > milliseconds{} ? std::optional<sim::Duration>(span) : std::nullopt;
}

}  // namespace

bool Mutator::add_fault(const Parent& parent, Case& child) {
  const sim::History& history = parent.run.outcome.history;
  Plan& plan = child.plan.value();
  std::size_t first = 0;
  Filter is_related;
  if (const Plan& struck = parent.run.plan(); !struck.empty() && random_.percent(75)) {
    first = position_of(random_.percent(70) ? struck.back() : random_.pick(struck), parent.run);
    if (first < history.points.size() && random_.percent(25))
      is_related = [&, first](std::size_t i) {
        return may_conflict(history.points[first], history.points[i]);
      };
  }
  const auto target = aim(parent, first, 0, is_related);
  if (!target) return false;
  const PassedPoint& point = history.points[target->point];

  WeightedDraw<FaultKind> kinds;
  for (const FaultKind kind : parent.workload.inventory().fault_kinds) {
    if (!info(kind).applies(*point.operation, point.moment)) continue;
    // A fault of the effect has no other moment.
    const bool is_only_here =
        !info(kind).strikes_at(sim::Moment::request) && point.moment == sim::Moment::effect;
    const std::uint64_t tries = tries_[with(target->behaviour, sim::raw(kind))];
    kinds.add(kind, (weight_of(kind) << (is_only_here ? 27U : 24U)) / (1 + 2 * tries));
  }
  const auto kind = kinds.draw(random_);
  if (!kind) return false;
  ++tries_[with(target->behaviour, sim::raw(*kind))];
  Fault fault{*kind, PointName::of(point, history)};
  if (!choose_victim(parent, point, fault)) return false;
  plan.push_back(std::move(fault));
  if (random_.percent(15)) repeat_fault(plan, plan.size() - 1);
  return true;
}

/// It also draws the fault's shape, which depends on the victim.
bool Mutator::choose_victim(const Parent& parent, const PassedPoint& point, Fault& fault) {
  const sim::History& history = parent.run.outcome.history;
  const bool is_tolerable = parent.run.replayable.profile == Profile::tolerable;
  std::string role;
  if (info(fault.kind).target == FaultKindInfo::Target::host) {
    WeightedDraw<std::size_t> hosts;
    for (std::size_t host = 0; host < history.hosts.size(); ++host) {
      const std::string& its_role = history.roles[host];
      const bool is_end = host == raw(point.caller) || host == raw(point.callee);
      if (is_tolerable ? its_role == parent.surface.tolerance.role
                       : std::ranges::count(parent.surface.victims, its_role, &Victims::role) > 0)
        hosts.add(host, is_end ? 8 * history.hosts.size() : (is_tolerable ? 0 : 1));
    }
    const auto victim = hosts.draw(random_);
    if (!victim) return false;
    if (*victim != raw(point.caller)) fault.host = history.hosts[*victim];
    role = history.roles[*victim];
  }
  shape_fault(fault, role, random_, parent.surface, is_tolerable);
  return true;
}

/// So that an error outlasts the retries, or all but the last.
bool Mutator::repeat_fault(Plan& plan, std::size_t entry) {
  Fault again = plan[entry];
  if (info(again.kind).target <= FaultKindInfo::Target::job || again.lasts()) return false;
  for (std::int64_t more = random_.between(1, 5); more > 0; --more) {
    ++again.at.ordinal;
    if (std::ranges::count(plan, again) == 0) plan.push_back(again);
  }
  return true;
}

bool Mutator::move_end(const Parent& parent, std::size_t entry, Case& child) {
  const sim::History& history = parent.run.outcome.history;
  Fault& fault = child.plan.value()[entry];
  const std::size_t start = position_of(fault, parent.run);
  if (start == history.points.size()) return false;
  const PassedPoint& origin = history.points[start];
  const std::uint64_t manner = random_.below(100);
  if (manner < 5) return std::exchange(fault.until, {}).is_stated();
  if (manner < 35) {
    fault.until = {around_a_time_out(history, origin, random_)};
    return fault.until.is_stated();
  }
  const Filter conflicts = [&](std::size_t i) { return may_conflict(origin, history.points[i]); };
  const auto target = aim(parent, start + 1, sim::mix(sim::raw(fault.kind), origin.operation->hash),
                          random_.percent(30) ? conflicts : Filter{});
  if (!target) return false;
  fault.until = {.at = PointName::of(history.points[target->point], history)};
  fault.then.reset();
  if (fault.kind == FaultKind::pause && random_.percent(35))
    fault.then = Burst{random_.between(1, kLongestBurst)};
  return true;
}

}  // namespace revenant::faults
