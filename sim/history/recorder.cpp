#include "sim/history/recorder.h"

#include <algorithm>
#include <utility>

namespace revenant::sim {

Recorder::Recorder(const Scheduler& scheduler, Seed seed, Recording recording)
    : scheduler_(scheduler), recording_(recording) {
  // Room for a small run, so that most never move what they have recorded.
  constexpr std::size_t kEvents = 1024;
  history_.digest = mix(0, raw(seed));
  history_.records.reserve(kEvents / 4);
  if (recording != Recording::full) return;
  history_.events.reserve(kEvents);
  history_.points.reserve(kEvents);
  history_.paths_of_calls = std::make_shared<std::deque<std::vector<std::string>>>();
}

void Recorder::add_change(HostId caller, const Lineage& lineage, StoreChange change) {
  std::uint64_t fingerprint = raw(change.kind);
  if (!history_.has_programs) {
    fingerprint = mix(hash_bytes(change.path), fingerprint);
    fingerprint = mix(mix(fingerprint, change.content.hash()), raw(change.owner));
  }
  // Nobody reads a part, and it would hold its file's bytes a second time.
  if (change.kind == StoreChange::Kind::part_uploaded) change.content = {};
  add_record(caller, lineage, fingerprint).what = std::move(change);
}

EventId Recorder::add_fact(HostId host, const Lineage& lineage, std::any fact,
                           std::uint64_t fingerprint, FactKind kind) {
  Record& record = add_record(host, lineage, fingerprint);
  record.what.emplace<std::any>(std::move(fact));
  record.kind = kind;
  return record.event;
}

void Recorder::hit(const Probe& probe) {
  if (std::ranges::count(history_.probe_hits, &probe, &ProbeHit::probe) == 0)
    history_.probe_hits.push_back({&probe, EventId{history_.event_count}});
}

std::span<const std::string> Recorder::keep_paths(std::vector<std::string> paths) {
  if (paths.empty()) return {};
  return history_.paths_of_calls->emplace_back(std::move(paths));
}

void Recorder::add_point(const FaultPoint& point, std::span<const std::string> paths) {
  history_.points.push_back({point.scope->id(), point.operation, point.ordinal, point.moment,
                             point.caller, point.callee, scheduler_.now(),
                             EventId{history_.event_count}, paths});
}

// The empty instruction keeps the compiler from dropping the call.
extern "C" [[gnu::noinline]] void revenant_stop_here() { asm volatile(""); }

void Recorder::keep(Event event) {
  event.time = scheduler_.now();
  event.digest = history_.digest;
  history_.events.push_back(event);
  if (history_.events.size() == raw(stop_at_)) revenant_stop_here();
}

Record& Recorder::add_record(HostId host, const Lineage& lineage, std::uint64_t fingerprint) {
  const EventId event = add({.host = host, .scope = lineage.scope->id(), .cause = lineage.cause},
                            mix(lineage.scope->hash(), fingerprint));
  return history_.records.emplace_back(
      Record{event, lineage.cause, scheduler_.now(), host, std::any{}});
}

}  // namespace revenant::sim
