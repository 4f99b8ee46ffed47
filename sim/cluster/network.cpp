#include "sim/cluster/network.h"

#include <algorithm>
#include <utility>

#include "sim/cluster/host.h"
#include "sim/kernel/prefetch.h"

namespace revenant::sim {
namespace {

/// Detaches a caller from its call however the wait ends.
struct HeldTicket : Call::Ticket {
  ~HeldTicket() {
    if (in_flight != nullptr) in_flight->ticket = nullptr;
  }
};

}  // namespace

void Call::fire() { network->arrive(*this); }

void Call::prefetch() const {
  from->prefetch();
  to->prefetch();
  prefetch_memory(point.scope, sizeof(Scope));
  if (ticket == nullptr || point.moment == Moment::request) return;
  // The ticket lies among the frames that the caller returns through.
  constexpr std::ptrdiff_t kInnerFrames = 256;
  constexpr std::size_t kOuterFrames = 384;
  prefetch_memory(ticket, kInnerFrames + kOuterFrames, -kInnerFrames);
  prefetch_memory(caller, sizeof(Fiber));
}

Network::Network(Scheduler& scheduler, Recorder& recorder, const Schedule& schedule)
    : scheduler_(scheduler),
      recorder_(recorder),
      schedule_(schedule),
      latency_key_(mix(raw(schedule.timing()), hash_name("latency"))) {}

Network::~Network() { calls_.clear_and_dispose(std::default_delete<Call>{}); }

Result<std::unique_ptr<Call>> Network::round_trip(Host& from, Host& to, std::unique_ptr<Call> call,
                                                  Duration timeout) {
  Fiber& fiber = scheduler_.current();
  check(fiber.domain == &from.domain(), "a fiber calls only from its own host");
  if (!scheduler_.yield_if_paused()) return fail(Error::timed_out);
  Call& sent = *call;
  sent.network = this;
  sent.from = &from;
  sent.caller = &fiber;
  sent.to = &to;
  sent.lineage = fiber.lineage;
  FaultPoint& point = sent.point;
  point.scope = fiber.lineage.scope;
  point.ordinal = fiber.lineage.scope->next_ordinal(point.operation->hash);
  point.call = call_hash(point.scope->hash(), point.operation->hash, point.ordinal);
  point.caller = from.id();
  point.callee = to.id();

  const Disposition disposition = pass(sent, Moment::request);
  if (!scheduler_.yield_if_paused()) return fail(Error::timed_out);
  record(sent, EventKind::sent, from, to);
  fiber.lineage.cause = sent.lineage.cause;
  Event time_out{EventKind::timed_out,
                 {},
                 from.id(),
                 to.id(),
                 point.scope->id(),
                 point.ordinal,
                 point.operation,
                 sent.lineage.cause};
  const std::uint64_t name = point.call;

  HeldTicket ticket;
  ticket.in_flight = &sent;
  sent.ticket = &ticket;
  adopt(std::move(call));
  if (disposition.duplicated) send_duplicate(sent);
  travel(sent, disposition);

  const Wait wait{time_out.operation->name, &to.domain(), nullptr, name};
  if (!scheduler_.block(wait, scheduler_.now() + timeout)) return fail(Error::timed_out);
  if (!ticket.answered && ticket.kept_alive > Duration{} &&
      !scheduler_.block(wait, scheduler_.now() + ticket.kept_alive))
    return fail(Error::timed_out);
  if (!ticket.answered) {
    fiber.lineage.cause = recorder_.add(time_out, name);
    return fail(Error::timed_out);
  }
  fiber.lineage.cause = ticket.answered->lineage.cause;
  if (const auto error = ticket.answered->error) return fail(*error);
  if (const Duration more = ticket.answered->scale_cost;
      more > Duration{} && !scheduler_.block({"a transfer"}, scheduler_.now() + more))
    return fail(Error::timed_out);
  return std::move(ticket.answered);
}

// The call may not be held yet: a caller paused at the same point has still to send it.
void Network::release(std::uint64_t point) {
  const auto [entry, early] = held_.try_emplace(point, nullptr);
  if (early || entry->second == nullptr) return;
  scheduler_.arm(*entry->second, scheduler_.now(), point);
  held_.erase(entry);
}

PartitionId Network::cut(Partition partition) {
  const PartitionId id{++partitions_made_};
  partitions_.emplace(id, std::move(partition));
  return id;
}

Disposition Network::pass(Call& call, Moment moment) {
  call.point.moment = moment;
  Disposition disposition;
  if (interceptor_ == nullptr || call.duplicate) return disposition;
  if (recorder_.recording() == Recording::full) {
    if (call.recorded_paths.empty()) call.recorded_paths = recorder_.keep_paths(call.paths());
    recorder_.add_point(call.point, call.recorded_paths);
  }
  interceptor_->at(call.point, disposition);
  if (disposition.error) call.error = disposition.error;
  if (disposition.partial) call.partial = true;
  if (disposition.conflicts) call.conflicts = true;
  if (disposition.instant) call.instant = true;
  call.lag = disposition.lag;
  return disposition;
}

void Network::send_duplicate(const Call& original) {
  std::unique_ptr<Call> owned = original.copy_request();
  Call& copy = *owned;
  const std::string_view touches = copy.point.touches;
  copy.network = this;
  copy.from = original.from;
  copy.to = original.to;
  copy.lineage = original.lineage;
  copy.point = original.point;
  copy.point.touches = touches;
  copy.point.call = mix(original.point.call, hash_name("duplicate"));
  copy.duplicate = true;
  // From no time to some seconds behind, so that it can also trail the calls that follow.
  copy.busy = Duration{std::int64_t{1} << (mix(latency_key_, copy.point.call) % 23)};
  adopt(std::move(owned));
  travel(copy, {});
}

void Network::travel(Call& call, const Disposition& disposition) {
  if (disposition.lost) return lose(call);
  if (disposition.held && held_.try_emplace(call.point.hash(), &call).second) return;
  Instant due = scheduler_.now();
  if (!call.instant)
    due = schedule_.arrival(due + latency(call), call.point.scope->hash(), call.point.hash(),
                            call.from->name_hash(), call.to->name_hash());
  scheduler_.arm(call, due, call.point.hash());
}

void Network::arrive(Call& call) {
  if (call.point.moment == Moment::request) {
    deliver_request(call);
  } else {
    deliver_reply(call);
  }
}

void Network::deliver_request(Call& call) {
  Host& callee = *call.to;
  if (!callee.is_up() || is_cut(*call.from, callee)) return lose(call);
  if (!call.error) pass(call, Moment::effect);
  if (!callee.is_up()) return lose(call);
  record(call, EventKind::arrived, callee, *call.from);
  call.payload_bytes = 0;
  const auto handle = [&call] {
    const Host::Handler* handler = call.to->handler_for(*call.point.operation);
    if (handler == nullptr) call.error = Error::refused;
    if (!call.error) (*handler)(call);
  };
  if (call.point.operation->is(Operation::kStore)) {
    const bool is_served = !call.error;
    handle();
    if (call.ticket != nullptr) call.ticket->kept_alive = call.busy;
    if (is_served && listener_) listener_(call);
    return send_reply(call);
  }
  const Lineage lineage{call.lineage.scope, Stamp::none, call.lineage.cause};
  Fiber& fiber = scheduler_.spawn(callee.domain(), lineage, [handle, &call] {
    handle();
    call.lineage.cause = call.network->scheduler_.current().lineage.cause;
    call.network->send_reply(call);
  });
  fiber.serves = call.point.call;
}

void Network::send_reply(Call& call) {
  if (call.duplicate) return discard(call);
  const Disposition disposition = pass(call, Moment::reply);
  if (scheduler_.in_fiber()) scheduler_.yield_if_paused();
  travel(call, disposition);
}

void Network::deliver_reply(Call& call) {
  if (call.ticket == nullptr || !call.from->is_up()) return discard(call);
  if (is_cut(*call.to, *call.from)) return lose(call);
  record(call, EventKind::answered, *call.from, *call.to);
  Call::Ticket& ticket = *std::exchange(call.ticket, nullptr);
  call.unlink();
  ticket.in_flight = nullptr;
  ticket.answered.reset(&call);
  scheduler_.wake(*call.caller);
}

void Network::lose(Call& call) {
  record(call, EventKind::lost, *call.from, *call.to);
  discard(call);
}

void Network::adopt(std::unique_ptr<Call> call) { calls_.push_back(*call.release()); }

void Network::discard(Call& call) { std::default_delete<Call>{}(&call); }

void Network::record(Call& call, EventKind kind, const Host& at, const Host& peer) {
  const FaultPoint& point = call.point;
  std::optional<Error> error;
  if (kind == EventKind::answered) error = call.error;
  call.lineage.cause = recorder_.add({kind, error, at.id(), peer.id(), point.scope->id(),
                                      point.ordinal, point.operation, call.lineage.cause},
                                     point.call ^ at.name_hash());
}

Duration Network::latency(const Call& call) const {
  const Latency& link = call.to->latency();
  const std::uint64_t draw = mix(latency_key_, call.point.hash()) >> 32U;
  const auto jitter = (draw * static_cast<std::uint64_t>(link.jitter.count())) >> 32U;
  Duration span = link.least + Duration{static_cast<std::int64_t>(jitter)};
  if (call.payload_bytes > 0 && !recorder_.has_programs())
    span +=
        Duration{static_cast<std::int64_t>(call.payload_bytes) * 1'000'000 / link.bytes_per_second};
  // The bound keeps a call in flight from outlasting its host's slowness by much.
  const Duration slowed = span * std::max(call.from->slowness(), call.to->slowness());
  return std::min<Duration>(slowed, span + std::chrono::seconds(10)) + call.busy;
}

bool Network::is_cut(const Host& from, const Host& to) const {
  if (partitions_.empty() || &from == &to) return false;
  return std::ranges::any_of(partitions_, [&](const auto& entry) {
    const Partition& cut = entry.second;
    const auto is_peer = [&](const Host& host) {
      return cut.peers.empty() || cut.peers == host.name() || cut.peers == host.role();
    };
    return (cut.outbound && cut.host == from.id() && is_peer(to)) ||
           (cut.inbound && cut.host == to.id() && is_peer(from));
  });
}

}  // namespace revenant::sim
