#include "sim/cluster/process.h"

#include <algorithm>

#include "sim/cluster/world.h"

namespace revenant::sim {

Process::Process(Host& host) : host_(host), scheduler_(host.world().scheduler()) {}

HostId Process::host() const { return host_.id(); }

const KnobValues& Process::knobs() const { return host_.world().knobs(); }

LocalTime Process::now() const { return host_.clock().read(scheduler_.now()); }

Uptime Process::uptime() const { return host_.clock().uptime(scheduler_.now()); }

void Process::sleep(Duration span) { scheduler_.block({"a timer"}, deadline_after(span)); }

Duration Process::compute(Duration cpu) {
  // In slices of about a second, so that the work speeds up when its host does.
  constexpr Duration kSlice = std::chrono::seconds(1);
  Duration spent{};
  while (cpu > Duration{}) {
    const Duration work = std::min(cpu, kSlice / host_.slowness() + Duration{1});
    const Duration span = work * host_.slowness();
    if (!scheduler_.block({"the processor"}, scheduler_.now() + span)) break;
    cpu -= work;
    spent += span;
  }
  return spent;
}

Random Process::random(std::string_view name) {
  Scope& scope = *scheduler_.current().lineage.scope;
  return {host_.world().seed(), name, mix(scope.hash(), scope.next_ordinal(~hash_name(name)))};
}

const std::string& Process::scope_path() const {
  return scheduler_.current().lineage.scope->path();
}

void Process::spawn(std::string_view label, std::function<void()> body) {
  start_fiber(label, std::move(body));
}

void Process::announce(std::any fact, std::uint64_t fingerprint, FactKind kind) {
  if (!host_.is_up()) return;
  Lineage& lineage = scheduler_.current().lineage;
  lineage.cause =
      host_.world().recorder().add_fact(host(), lineage, std::move(fact), fingerprint, kind);
}

void Process::say(std::string line) {
  const std::uint64_t fingerprint = hash_bytes(line);
  announce(std::move(line), fingerprint);
}

void Process::hit(const Probe& probe) {
  if (host_.is_up()) host_.world().recorder().hit(probe);
}

void Process::note_unimplemented(std::string operation) {
  host_.world().recorder().history().unimplemented.insert(std::move(operation));
}

void Process::note_deadline(Duration span) {
  Recorder& recorder = host_.world().recorder();
  if (recorder.recording() == Recording::full)
    recorder.history().deadlines.push_back({host(), scheduler_.now(), deadline_after(span)});
}

bool Process::takes(const RarePath& path) {
  if (!knobs().is_on(path.enabled) || !random(path.enabled.name).percent(50)) return false;
  hit(path.taken);
  return true;
}

Instant Process::deadline_after(Duration span) const {
  return scheduler_.now() + host_.clock().true_span(span);
}

Fiber& Process::start_fiber(std::string_view label, std::function<void()> body) {
  Lineage lineage = scheduler_.current().lineage;
  lineage.scope = &host_.world().scopes().child(*lineage.scope, label);
  return scheduler_.spawn(host_.domain(), lineage, std::move(body));
}

Result<std::unique_ptr<Call>> Process::round_trip(HostId to, std::unique_ptr<Call> call,
                                                  Duration timeout) {
  World& world = host_.world();
  return world.network().round_trip(host_, world.host(to), std::move(call),
                                    host_.clock().true_span(timeout));
}

void Process::serve_calls(const Operation& operation, std::function<void(Call&)> handler) {
  host_.serve(operation, std::move(handler));
}

void Process::keep(std::shared_ptr<void> state) { host_.keep(std::move(state)); }

InScope::InScope(Process& process, std::string_view label, From from)
    : fiber_(process.scheduler_.current()), outer_(fiber_.lineage.scope) {
  ScopeTable& scopes = process.host_.world().scopes();
  fiber_.lineage.scope = &scopes.child(from == From::root ? scopes.root() : *outer_, label);
}

}  // namespace revenant::sim
