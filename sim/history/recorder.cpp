#include "sim/history/recorder.h"

#include <algorithm>
#include <utility>

namespace revenant::sim {

void Recorder::add_change(HostId caller, const Lineage& lineage, StoreChange change) {
  std::uint64_t fingerprint = raw(change.kind);
  if (!history_.has_programs) {
    fingerprint = mix(hash_bytes(change.path), fingerprint);
    fingerprint = mix(mix(fingerprint, change.content.hash()), raw(change.owner));
  }
  add_record(caller, lineage, std::move(change), fingerprint);
}

EventId Recorder::add_fact(HostId host, const Lineage& lineage, std::any fact,
                           std::uint64_t fingerprint) {
  return add_record(host, lineage,
                    decltype(Record::what)(std::in_place_type<std::any>, std::move(fact)),
                    fingerprint);
}

void Recorder::hit(const Probe& probe) {
  if (std::ranges::find(probes_hit_, &probe) == probes_hit_.end()) probes_hit_.push_back(&probe);
}

void Recorder::add_point(const FaultPoint& point, std::vector<std::string> paths) {
  history_.points.push_back({point.scope->id(), point.operation, point.ordinal, point.moment,
                             point.caller, point.callee, scheduler_.now(),
                             EventId{history_.event_count}, std::move(paths)});
}

// The empty instruction keeps the compiler from dropping the call.
extern "C" [[gnu::noinline]] void revenant_stop_here() { asm volatile(""); }

void Recorder::keep(Event event) {
  event.time = scheduler_.now();
  event.digest = history_.digest;
  history_.events.push_back(event);
  if (history_.events.size() == raw(stop_at_)) revenant_stop_here();
}

EventId Recorder::add_record(HostId host, const Lineage& lineage, decltype(Record::what) what,
                             std::uint64_t fingerprint) {
  const EventId event = add({.host = host, .scope = lineage.scope->id(), .cause = lineage.cause},
                            mix(lineage.scope->hash(), fingerprint));
  history_.records.push_back({event, lineage.cause, scheduler_.now(), host, std::move(what)});
  return event;
}

}  // namespace revenant::sim
