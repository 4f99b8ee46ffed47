#pragma once

#include <any>
#include <cstdint>
#include <vector>

#include "sim/history/history.h"
#include "sim/hooks/probe.h"
#include "sim/kernel/scheduler.h"

namespace revenant::sim {

/// Does nothing, and is called as the event given to `Recorder::stop_at` happens: the place for a
/// debugger's breakpoint.
extern "C" void revenant_stop_here();

/// Writes a run's history and digest.
class Recorder : Pinned {
 public:
  Recorder(const Scheduler& scheduler, Seed seed, Recording recording);

  /// Adds `event` at the present time. `identity` hashes the names in it: ids are handed out in
  /// order of first use, and stay out of the digest.
  EventId add(const Event& event, std::uint64_t identity) {
    const auto micros = static_cast<std::uint64_t>(scheduler_.now().time_since_epoch().count());
    const unsigned error = event.error ? raw(*event.error) + 1U : 0U;
    const std::uint64_t what =
        (history_.has_programs ? 0 : micros << 12U) ^ (error << 4U) ^ raw(event.kind);
    history_.digest = mix(history_.digest ^ identity, what);
    if (recording_ == Recording::full) keep(event);
    return EventId{++history_.event_count};
  }

  void add_change(HostId caller, const Lineage& lineage, StoreChange change);

  /// `fingerprint` stands for the fact in the digest.
  EventId add_fact(HostId host, const Lineage& lineage, std::any fact, std::uint64_t fingerprint,
                   FactKind kind = {});

  void hit(const Probe& probe);

  /// For a run with real programs, whose back-offs, file names and contents may differ from run to
  /// run, and with them the order of listings. The digest then has no times and only the kind of
  /// each change, and bytes take no time.
  void allow_programs() { history_.has_programs = true; }
  [[nodiscard]] bool has_programs() const { return history_.has_programs; }

  /// These two need a full recording. The points of a call share its paths.
  [[nodiscard]] std::span<const std::string> keep_paths(std::vector<std::string> paths);
  void add_point(const FaultPoint& point, std::span<const std::string> paths);

  /// Takes effect only in a full recording.
  void stop_at(EventId event) { stop_at_ = event; }

  [[nodiscard]] Recording recording() const { return recording_; }
  [[nodiscard]] History& history() { return history_; }

 private:
  void keep(Event event);
  Record& add_record(HostId host, const Lineage& lineage, std::uint64_t fingerprint);

  const Scheduler& scheduler_;
  Recording recording_;
  EventId stop_at_{};
  History history_;
};

}  // namespace revenant::sim
