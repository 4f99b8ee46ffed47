#include "faults/plan/executor.h"

#include <utility>

#include "sim/storage/stores.h"

namespace revenant::faults {
namespace {

bool sets_pace(FaultKind kind) {
  return kind == FaultKind::slow_host || kind == FaultKind::clock_drift;
}

void act_on_call(FaultKind kind, sim::Disposition& disposition) {
  switch (kind) {
    case FaultKind::delay:
    case FaultKind::reorder:
    case FaultKind::late_landing: disposition.held = true; break;
    case FaultKind::drop:
    case FaultKind::lost_reply: disposition.lost = true; break;
    case FaultKind::duplicate: disposition.duplicated = true; break;
    case FaultKind::error_before:
    case FaultKind::error_after: disposition.error = sim::Error::unavailable; break;
    case FaultKind::throttle: disposition.error = sim::Error::throttled; break;
    case FaultKind::disk_full: disposition.error = sim::Error::no_space; break;
    case FaultKind::partial_delete:
    case FaultKind::short_read: disposition.partial = true; break;
    case FaultKind::conflict: disposition.conflicts = true; break;
    case FaultKind::error_in_body: disposition.error = sim::Error::error_in_body; break;
    default: break;
  }
}

}  // namespace

Executor::Executor(sim::World& world, Plan plan, FaultGenerator* fault_generator)
    : world_(world), plan_(std::move(plan)), fault_generator_(fault_generator) {
  for (std::size_t i = 0; i < plan_.size(); ++i) pending_.emplace_back(plan_[i].at.hash(), i);
  world_.network().set_interceptor(this);
}

void Executor::at(const sim::FaultPoint& point, sim::Disposition& disposition) {
  if (calm_) return;
  ++points_passed_;
  for (ActiveFault* active : active_) observe(*active, point, disposition);
  for (auto entry = pending_.begin(); entry != pending_.end();) {
    const bool struck = entry->first == point.hash() && strike(entry->second, point, disposition);
    entry = struck ? pending_.erase(entry) : std::next(entry);
  }
  if (fault_generator_ == nullptr) return;
  if (auto fault = fault_generator_->propose(point)) {
    plan_.push_back(std::move(*fault));
    if (listener_) listener_(plan_);
    if (!strike(plan_.size() - 1, point, disposition)) plan_.pop_back();
  }
}

void Executor::calm() {
  calm_ = true;
  for (const ActiveFault* active : active_) {
    if (active->until_point && !active->releasing && active->phase != ActiveFault::Phase::in_burst)
      unreleased_.push_back(active->index);
  }
  while (!active_.empty()) release(*active_.front());
}

std::vector<std::size_t> Executor::unreached() const {
  std::vector<std::size_t> positions;
  positions.reserve(pending_.size());
  for (const auto& entry : pending_) positions.push_back(entry.second);
  return positions;
}

bool Executor::strike(std::size_t index, const sim::FaultPoint& point,
                      sim::Disposition& disposition) {
  const Fault& fault = plan_[index];
  const FaultKindInfo& kind = info(fault.kind);
  sim::Host* host = fault.host.empty() ? &world_.host(point.caller) : world_.find_host(fault.host);
  if (host == nullptr || !kind.applies(*point.operation, point.moment)) return false;
  if (kind.target == FaultKindInfo::Target::host && !can_hit(fault.kind, *host)) return false;
  if (!fault.peers.empty() && !world_.has_host_or_role(fault.peers)) return false;
  if (!is_possible(fault.kind, point)) return false;

  ActiveFault& active = struck_.emplace_back(*this, index, point, *host);
  announce(active, FaultStruck{index});
  act_on_host(fault, active, disposition);
  act_on_call(fault.kind, disposition);
  if (fault.kind == FaultKind::cancel) cancel_();
  if (fault.kind == FaultKind::second_job) start_job_();
  if (changes_members(fault.kind)) cluster_->change(fault.kind, point);
  if (fault.kind == FaultKind::stale_list) disposition.lag.in_listings = &active.lags;
  if (fault.kind == FaultKind::stale_read) disposition.lag.in_reads = &active.lags;
  if (fault.lasts()) {
    active_.push_back(&active);
    begin_wait(active);
  }
  if (sets_pace(fault.kind)) set_speed(*host);
  return true;
}

// A store stands for a replicated service: it fails by calls and partitions, and not as a host.
bool Executor::can_hit(FaultKind kind, const sim::Host& host) const {
  const bool crashes = kind == FaultKind::crash || kind == FaultKind::restart;
  if (host.role() == sim::kStoreRole && (crashes || kind == FaultKind::pause)) return false;
  return host.is_up() && (!crashes || &host != spared_);
}

bool Executor::is_possible(FaultKind kind, const sim::FaultPoint& point) const {
  if (is_staleness(kind)) return world_.host(point.callee).is_eventually_consistent();
  if (kind == FaultKind::second_job) return can_start_job_();
  if (changes_members(kind)) return cluster_ != nullptr && cluster_->can_change(kind, point);
  return kind != FaultKind::cancel || cancel_;
}

// Where such faults overlap, the latest that still lasts holds.
void Executor::set_speed(sim::Host& host) {
  std::int64_t factor = 1;
  std::int64_t drift_ppm = 0;
  for (const ActiveFault* active : active_) {
    const Fault& fault = plan_[active->index];
    if (&active->host == &host && fault.kind == FaultKind::slow_host) factor = fault.factor;
    if (&active->host == &host && fault.kind == FaultKind::clock_drift) drift_ppm = fault.drift_ppm;
  }
  host.set_slowness(factor);
  host.clock().set_drift(world_.scheduler().now(), drift_ppm);
}

void Executor::act_on_host(const Fault& fault, ActiveFault& active, sim::Disposition& disposition) {
  sim::Host& host = active.host;
  switch (fault.kind) {
    case FaultKind::crash:
    case FaultKind::restart: host.crash(); break;
    case FaultKind::pause:
      host.pause();
      active.calls_left = fault.then ? fault.then->calls : 0;
      // The call before which it pauses is the first of its burst.
      if (fault.then) run_burst(active, active.point, disposition);
      break;
    case FaultKind::clock_offset: host.clock().jump(fault.offset); break;
    case FaultKind::partition:
      active.partition = world_.network().cut({host.id(), fault.peers});
      break;
    case FaultKind::one_way_partition:
      active.partition =
          world_.network().cut({host.id(), fault.peers, !fault.inbound, fault.inbound});
      break;
    default: break;
  }
}

void Executor::begin_wait(ActiveFault& active) {
  const Release& release = release_of(active);
  active.since = world_.scheduler().now();
  active.releasing = false;
  active.until_point.reset();
  if (release.at) active.until_point = release.at->hash();
  if (release.after)
    world_.scheduler().arm(active.alarm, active.since + *release.after, ~active.point.hash());
}

void Executor::observe(ActiveFault& active, const sim::FaultPoint& point,
                       sim::Disposition& disposition) {
  if (active.phase == ActiveFault::Phase::in_burst) return run_burst(active, point, disposition);
  if (active.releasing) return;
  const FaultKind kind = plan_[active.index].kind;
  const bool same_link = point.caller == active.point.caller && point.callee == active.point.callee;
  if (is_outage(kind) && same_link && info(kind).applies(*point.operation, point.moment))
    act_on_call(kind, disposition);

  const sim::Instant now = world_.scheduler().now();
  Release& release = release_of(active);
  if (fault_generator_ != nullptr && !release.is_stated() &&
      fault_generator_->ends_wait(point, sim::mix(active.point.hash(), sim::raw(active.phase)),
                                  now - active.since)) {
    release.at = PointName::of(point);
    active.until_point = point.hash();
    if (listener_) listener_(plan_);
  }
  const bool overtaken =
      kind == FaultKind::reorder && same_link && point.moment == sim::Moment::effect;
  if (overtaken || active.until_point == point.hash()) {
    active.releasing = true;
    world_.scheduler().arm(active.alarm, now, ~active.point.hash());
  }
}

// The actor is the paused scope if the victim was the caller, and otherwise its whole host.
void Executor::run_burst(ActiveFault& active, const sim::FaultPoint& point,
                         sim::Disposition& disposition) {
  if (point.moment != sim::Moment::request || point.caller != active.host.id() ||
      point.operation->is(sim::Operation::kBackground))
    return;
  const std::string& actor = active.point.scope->path();
  const bool in_scope =
      point.scope == active.point.scope || point.scope->path().starts_with(actor + " / ");
  if (active.point.caller == point.caller && !in_scope) return;
  if (active.calls_left-- > 0) {
    disposition.instant = true;
    return;
  }
  active.phase = ActiveFault::Phase::waiting_again;
  active.host.pause();
  begin_wait(active);
}

void Executor::release(ActiveFault& active) {
  const Fault& fault = plan_[active.index];
  active.alarm.disarm();
  active.lags = false;
  if (active.phase != ActiveFault::Phase::in_burst) announce(active, FaultEnded{active.index});
  switch (fault.kind) {
    case FaultKind::restart: active.host.restart(); break;
    case FaultKind::pause:
      if (active.phase != ActiveFault::Phase::in_burst) active.host.resume();
      break;
    case FaultKind::partition:
    case FaultKind::one_way_partition: world_.network().heal(active.partition); break;
    case FaultKind::delay:
    case FaultKind::reorder:
    case FaultKind::late_landing: world_.network().release(active.point.hash()); break;
    default: break;
  }
  const bool burst = fault.then && active.phase == ActiveFault::Phase::waiting && !calm_;
  active.phase = burst ? ActiveFault::Phase::in_burst : ActiveFault::Phase::over;
  if (!burst) std::erase(active_, &active);
  if (sets_pace(fault.kind)) set_speed(active.host);
}

Release& Executor::release_of(const ActiveFault& active) {
  Fault& fault = plan_[active.index];
  return fault.then && active.phase == ActiveFault::Phase::waiting_again ? fault.then->until
                                                                         : fault.until;
}

void Executor::announce(const ActiveFault& active, std::any fact) {
  const std::uint64_t kind = sim::hash_name(info(plan_[active.index].kind).name);
  world_.recorder().add_fact(active.host.id(), {.scope = &world_.scopes().root()}, std::move(fact),
                             sim::mix(kind, active.point.hash()));
}

}  // namespace revenant::faults
