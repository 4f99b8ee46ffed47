#include "faults/inject/random_injector.h"

#include <algorithm>
#include <utility>

namespace revenant::faults {
namespace {

constexpr std::array kMoments{sim::Moment::request, sim::Moment::effect, sim::Moment::reply};
constexpr std::uint64_t kCertain = std::uint64_t{1} << 32U;

std::uint64_t weight(const SwarmConfig& swarm, FaultKind kind, const sim::Operation& operation,
                     sim::Moment moment) {
  if (!info(kind).applies(operation, moment)) return 0;
  if (swarm.is_uniform || operation.is(sim::Operation::kBackground)) return 1;
  if (operation.is(sim::Operation::kStore | sim::Operation::kWrites | sim::Operation::kConditional))
    return swarm.store_write_weight * swarm.commit_factor;
  return operation.is(sim::Operation::kStore | sim::Operation::kWrites) ? swarm.store_write_weight
                                                                        : 3;
}

}  // namespace

RandomInjector::RandomInjector(sim::World& world, SwarmConfig swarm,
                               const FaultSurface& fault_surface, const Calibration& calibration)
    : world_(world),
      swarm_(std::move(swarm)),
      fault_surface_(fault_surface),
      calibration_(calibration),
      strikes_(world.seed(), "strikes"),
      releases_(world.seed(), "releases") {
  for (const FaultRate& fault_rate : swarm_.fault_rates) {
    std::uint64_t share = 0;
    for (const sim::Operation* operation : calibration.operations()) {
      for (const sim::Moment moment : kMoments)
        share += weight(swarm_, fault_rate.kind, *operation, moment);
    }
    shares_.push_back(std::max<std::uint64_t>(share, 1));
  }
  take_aim();
}

// A higher rate would spend the fault on a run's first calls, so its place is drawn beforehand.
void RandomInjector::take_aim() {
  sim::Random random(world_.seed(), "aimed fault");
  std::uint64_t total = 0;
  for (const FaultKind kind : swarm_.must_strike) {
    for (const sim::Operation* operation : calibration_.operations()) {
      const std::uint64_t calls = calibration_.certain_calls_of(*operation);
      for (const sim::Moment moment : kMoments) {
        const std::uint64_t share = calls == 0 ? 0 : weight(swarm_, kind, *operation, moment);
        total += share;
        if (share > 0 && random.below(total) < share)
          aim_ = {{kind, 0, 1}, operation, moment, random.below(calls)};
      }
    }
  }
}

std::optional<Fault> RandomInjector::propose(const sim::FaultPoint& point) {
  std::optional<Fault> fault = draw_fault(point);
  if (!fault && aim_ && aim_->operation == point.operation && aim_->moment == point.moment) {
    sim::Random random = strikes_.within(~point.hash());
    if (aim_->calls_to_skip == 0)
      fault = make_fault(aim_->fault_rate, point, random);
    else
      --aim_->calls_to_skip;
  }
  if (fault) aim_.reset();
  return fault;
}

std::optional<Fault> RandomInjector::draw_fault(const sim::FaultPoint& point) {
  const std::uint64_t total = odds_of(*point.operation).total.at(raw(point.moment));
  if (total == 0) return std::nullopt;
  sim::Random random = strikes_.within(point.hash());
  std::uint64_t draw = random.below(std::max(kCertain, total));
  if (draw >= total) return std::nullopt;
  for (std::size_t i = 0;; ++i) {
    const std::uint64_t slice = chance(i, *point.operation, point.moment);
    if (draw < slice) return make_fault(swarm_.fault_rates[i], point, random);
    draw -= slice;
  }
}

// Most waits outlast the time-out, so that the sleeper has been replaced, and then end next to
// someone else's write.
bool RandomInjector::ends_wait(const sim::FaultPoint& point, std::uint64_t wait,
                               sim::Duration waited) {
  if (swarm_.is_uniform || !point.operation->is(sim::Operation::kWrites) ||
      point.moment == sim::Moment::effect)
    return false;
  sim::Random random = releases_.within(wait);
  const std::uint64_t manner = random.below(100);
  if (manner < 35) return false;
  if (manner < 80 && waited < fault_surface_.longest_timeout * 3 / 4) return false;
  const auto rarity = static_cast<std::uint64_t>(random.spread(2, 63));
  return random.within(point.hash()).below(rarity) == 0;
}

std::uint64_t RandomInjector::chance(std::size_t fault_rate, const sim::Operation& operation,
                                     sim::Moment moment) const {
  const FaultRate& pressed = swarm_.fault_rates[fault_rate];
  const std::uint64_t share = weight(swarm_, pressed.kind, operation, moment);
  if (share == 0) return 0;
  const std::uint64_t even = kCertain * pressed.quarters * share /
                             (4 * shares_[fault_rate] * calibration_.calls_of(operation));
  return std::min(even, kCertain / 2);
}

const RandomInjector::Odds& RandomInjector::odds_of(const sim::Operation& operation) {
  for (const Odds& odds : odds_) {
    if (odds.operation == &operation) return odds;
  }
  Odds odds{&operation, {}};
  for (const sim::Moment moment : kMoments) {
    for (std::size_t i = 0; i < shares_.size(); ++i)
      odds.total.at(raw(moment)) += chance(i, operation, moment);
  }
  return odds_.emplace_back(odds);
}

std::optional<Fault> RandomInjector::make_fault(FaultRate& fault_rate, const sim::FaultPoint& point,
                                                sim::Random& random) {
  if (fault_rate.most == 0) return std::nullopt;
  Fault fault{fault_rate.kind, PointName::of(point)};
  std::string_view victim_role;
  if (info(fault.kind).target == FaultKindInfo::Target::host) {
    const sim::Host* victim = choose_victim(point, random);
    if (victim == nullptr) return std::nullopt;
    if (victim->id() != point.caller) fault.host = victim->name();
    victim_role = victim->role();
  }
  if (swarm_.tolerable && !budget_.spend(fault.kind, fault.at.scope)) return std::nullopt;
  --fault_rate.most;
  shape_fault(fault, victim_role, random, fault_surface_, swarm_.tolerable);
  return fault;
}

const sim::Host* RandomInjector::choose_victim(const sim::FaultPoint& point, sim::Random& random) {
  std::array ends{point.caller, point.callee};
  if (random.percent(50)) std::swap(ends[0], ends[1]);
  const auto& roles = swarm_.victim_roles;
  for (const sim::HostId end : ends) {
    const sim::Host& host = world_.host(end);
    if (host.is_up() && std::ranges::find(roles, host.role()) != roles.end()) return &host;
  }
  return nullptr;
}

}  // namespace revenant::faults
