#include "faults/search/guided/mutator.h"

#include "faults/inject/tolerance_budget.h"
#include "faults/search/explorer.h"
#include "faults/search/guided/placing.h"

namespace revenant::faults {
namespace {

constexpr std::size_t kMostTargets = 10;

/// The longer the plan, the likelier it loses a fault, with those of the same call's other tries.
void thin_out(Plan& plan, sim::Random& random) {
  std::vector<Fault> firsts;
  std::ranges::unique_copy(plan, std::back_inserter(firsts), may_be_one_call);
  for (std::size_t left = firsts.size(); random.below(kMostTargets) < left;
       left -= std::min(left, kMostTargets / 2)) {
    const Fault& dropped = random.pick(firsts);
    std::erase_if(plan, [&](const Fault& each) { return may_be_one_call(dropped, each); });
  }
}

/// A time shortly before or after one of the time-outs that follow `origin`, counted from it.
std::optional<sim::Duration> around_a_time_out(const sim::History& history,
                                               const sim::PassedPoint& origin,
                                               sim::Random& random) {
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

Mutator::Child Mutator::child_of(const Parent& parent) {
  constexpr int kTries = 20;
  for (int tries = 0; tries < kTries; ++tries) {
    aims_.clear();
    Child child{parent.run.replayable};
    if (!mutate(parent, child.run) ||
        !is_allowed(child.run, parent.workload.fault_surface_of(child.run)))
      continue;
    for (const auto& aim : aims_) child.worth += aim.first.worth;
    return child;
  }
  aims_.clear();
  Child child{parent.run.replayable};
  child.run.seed = sim::Seed{random_.next() >> 32U};
  return child;
}

void Mutator::count_tries(const Plan& struck) {
  for (const auto& [target, fault] : std::exchange(aims_, {}))
    targets_.count(target, std::ranges::count(struck, fault.at, &Fault::at) > 0);
}

bool Mutator::mutate(const Parent& parent, Case& child) {
  Plan& plan = child.plan.value();
  std::vector<Fault*> lasting;
  for (Fault& fault : plan) {
    if (fault.lasts()) lasting.push_back(&fault);
  }
  if (!lasting.empty()) {
    // The last fault is mostly the one that the parent was made for.
    Fault& fault = random_.percent(50) ? *lasting.back() : *random_.pick(lasting);
    if (random_.percent(fault.until.is_stated() ? 12 : 35)) return move_end(parent, fault);
  }
  const std::uint64_t choice = random_.below(100);
  if (choice < 8) return change_knobs(parent, child);
  if (choice < 11) {
    child.seed = sim::Seed{random_.next() >> 32U};
    return !plan.empty();
  }
  thin_out(plan, random_);
  return random_.percent(plan.empty() ? 20 : 6) ? add_volley(parent, child)
                                                : add_faults(parent, child);
}

bool Mutator::move_end(const Parent& parent, Fault& fault) {
  const sim::History& history = parent.run.outcome.history;
  const std::size_t start = parent.position_of(fault);
  if (start == history.points.size()) return false;
  const sim::PassedPoint& origin = history.points[start];
  const std::uint64_t manner = random_.below(100);
  if (manner < 5) return std::exchange(fault.until, {}).is_stated();
  if (manner < 30) {
    fault.until = {around_a_time_out(history, origin, random_)};
    return fault.until.is_stated();
  }
  const Targets::Filter conflicts = [&](std::size_t i) {
    return may_conflict(origin, history.points[i]);
  };
  const auto target = targets_
                          .of_ends(parent, fault, start + 1,
                                   random_.percent(30) ? conflicts : Targets::Filter{}, random_)
                          .draw(random_);
  if (!target) return false;
  fault.until = {.at = PointName::of(history.points[target->point], history)};
  fault.then.reset();
  if (fault.kind == FaultKind::pause && random_.percent(35))
    fault.then = Burst{random_.between(1, kLongestBurst)};
  aims_.emplace_back(*target, fault);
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

}  // namespace revenant::faults
