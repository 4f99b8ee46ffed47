#pragma once

#include <string_view>

#include "sim/cluster/host.h"
#include "sim/cluster/network.h"
#include "sim/cluster/schedule.h"
#include "sim/history/recorder.h"
#include "sim/hooks/knob.h"

namespace revenant::sim {

/// One run's hosts, network, time and history. Only the harness holds it, never a program.
class World : Pinned {
 public:
  explicit World(Seed seed, KnobValues knobs = {}, Recording recording = Recording::brief);
  // NOLINTNEXTLINE(bugprone-exception-escape): a failed check here ends the run as a crash.
  ~World();

  /// Adds a host, which boots at the present time.
  Host& add_host(HostSpec spec);

  [[nodiscard]] Host& host(HostId id) { return *hosts_.at(raw(id)); }
  [[nodiscard]] std::size_t host_count() const { return hosts_.size(); }
  [[nodiscard]] Host* find_host(std::string_view name);
  [[nodiscard]] bool has_host_or_role(std::string_view name) const;

  [[nodiscard]] Seed seed() const { return seed_; }
  [[nodiscard]] const KnobValues& knobs() const { return knobs_; }
  [[nodiscard]] Scheduler& scheduler() { return scheduler_; }
  [[nodiscard]] ScopeTable& scopes() { return scopes_; }
  [[nodiscard]] Recorder& recorder() { return recorder_; }
  [[nodiscard]] Network& network() { return network_; }

  /// Ends the run, and gives its history away.
  [[nodiscard]] History conclude();

  /// What the files begin with that the knob `scale` applies to.
  std::string_view data_signature;

 private:
  void shut_down();

  Seed seed_;
  KnobValues knobs_;
  Schedule schedule_;
  ScopeTable scopes_;
  Scheduler scheduler_;
  Recorder recorder_;
  Network network_;
  std::vector<std::unique_ptr<Host>> hosts_;
};

}  // namespace revenant::sim
