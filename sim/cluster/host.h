#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/cluster/call.h"
#include "sim/cluster/process.h"
#include "sim/cluster/skewed_clock.h"
#include "sim/history/event.h"
#include "sim/kernel/prefetch.h"
#include "sim/kernel/scheduler.h"

namespace revenant::sim {

class World;

/// How long one way of a call to a host takes.
struct Latency {
  Duration least{200};
  Duration jitter{800};
  std::int64_t bytes_per_second = 1'250'000'000;
};

struct HostSpec {
  std::string name;
  std::string role;  ///< Such as "worker". Fault profiles choose their victims by it.
  std::function<void(Process&)> boot{};  ///< Runs on a fiber at every start.
  Latency latency{};
  bool is_eventually_consistent = false;  ///< For a store: whether faults can make its changes lag.
};

/// The part of a host that serves its local calls, and outlasts its crashes.
class Device {
 public:
  virtual ~Device() = default;
  virtual void serve(Call& call) = 0;
  virtual void lose_power() = 0;
};

/// A machine, as the world sees it. Programs see only its `Process`.
class Host : Pinned {
 public:
  Host(World& world, HostId id, HostSpec spec);

  [[nodiscard]] HostId id() const { return id_; }
  [[nodiscard]] const std::string& name() const { return spec_.name; }
  [[nodiscard]] const std::string& role() const { return spec_.role; }
  [[nodiscard]] std::uint64_t name_hash() const { return name_hash_; }
  [[nodiscard]] const Latency& latency() const { return latency_; }
  [[nodiscard]] bool is_eventually_consistent() const { return spec_.is_eventually_consistent; }
  [[nodiscard]] bool is_up() const { return up_; }
  [[nodiscard]] bool is_paused() const { return pauses_ > 0; }

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] Domain& domain() { return domain_; }
  [[nodiscard]] SkewedClock& clock() { return clock_; }
  [[nodiscard]] Process& process() { return process_; }

  /// Stops the host dead. Nothing on it runs again except to free memory, with its I/O inert.
  /// Its requests in flight still land.
  void crash();

  /// Boots a crashed host, with nothing of its former memory.
  void restart();

  /// Freezes every fiber; requests and replies queue up. Pauses nest.
  void pause();
  void resume();

  /// Multiplies the time that the host's computing and its calls take.
  void set_slowness(std::int64_t factor) { slowness_ = factor; }
  [[nodiscard]] std::int64_t slowness() const { return slowness_; }

  /// A store's handler runs at once; any other runs on a fiber of its own, and may block.
  using Handler = std::function<void(Call&)>;
  void serve(const Operation& operation, Handler handler);
  void attach(std::unique_ptr<Device> disk);
  [[nodiscard]] const Handler* handler_for(const Operation& operation) const;

  /// Keeps `state` alive until the host crashes or the run ends.
  void keep(std::shared_ptr<void> state) { state_.push_back(std::move(state)); }

  /// Unwinds the fibers and frees the program's state.
  void shut_down();

  /// Starts to fetch what a call from or to this host reads.
  void prefetch() const { prefetch_memory(this, kBusyBytes); }

 private:
  void boot();
  void record(EventKind kind);

  // What every call touches comes first, within `kBusyBytes`.
  static constexpr std::size_t kBusyBytes = 192;
  World& world_;
  HostId id_;
  bool up_ = true;
  std::uint64_t name_hash_;
  std::int64_t slowness_ = 1;
  Latency latency_;
  SkewedClock clock_;
  Process process_;
  std::vector<std::pair<const Operation*, std::unique_ptr<Handler>>> handlers_;
  Domain domain_;

  HostSpec spec_;
  int pauses_ = 0;
  std::vector<std::shared_ptr<void>> state_;
  std::unique_ptr<Device> disk_;
  Handler serve_disk_;
  Alarm reaper_{[this] { shut_down(); }};
};

}  // namespace revenant::sim
