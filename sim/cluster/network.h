#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "sim/cluster/call.h"
#include "sim/cluster/schedule.h"
#include "sim/history/recorder.h"
#include "sim/kernel/scheduler.h"

namespace revenant::sim {

/// Cuts one host off from others.
struct Partition {
  HostId host{};
  std::string peers;  ///< A host's name or a role; empty for everyone.
  bool outbound = true;
  bool inbound = true;
};

enum class PartitionId : std::uint64_t {};

/// Carries calls between hosts, through their three fault points.
class Network : Pinned {
 public:
  Network(Scheduler& scheduler, Recorder& recorder, const Schedule& schedule);
  ~Network();

  void set_interceptor(Interceptor* interceptor) { interceptor_ = interceptor; }

  /// Shows `listener` each call that a store has answered, in the order of their effects.
  void on_store_call(std::function<void(const Call&)> listener) { listener_ = std::move(listener); }

  /// Sends `call` and blocks for its reply, for at most `timeout` of true time beside the time
  /// that a store is busy with it.
  [[nodiscard]] Result<std::unique_ptr<Call>> round_trip(Host& from, Host& to,
                                                         std::unique_ptr<Call> call,
                                                         Duration timeout);

  /// Whether any request or reply is on its way, or held.
  [[nodiscard]] bool is_busy() const { return !calls_.empty(); }

  /// Lets the request or reply that was held at `point` arrive now.
  void release(std::uint64_t point);

  /// Whatever arrives across a partition is lost.
  PartitionId cut(Partition partition);
  void heal(PartitionId partition) { partitions_.erase(partition); }

 private:
  friend struct Call;

  Disposition pass(Call& call, Moment moment);
  void send_duplicate(const Call& original);
  void travel(Call& call, const Disposition& disposition);
  void arrive(Call& call);
  void deliver_request(Call& call);
  void send_reply(Call& call);
  void deliver_reply(Call& call);
  void lose(Call& call);
  void adopt(std::unique_ptr<Call> call);
  static void discard(Call& call);
  void record(Call& call, EventKind kind, const Host& at, const Host& peer);
  [[nodiscard]] Duration latency(const Call& call) const;
  [[nodiscard]] bool is_cut(const Host& from, const Host& to) const;

  Scheduler& scheduler_;
  Recorder& recorder_;
  const Schedule& schedule_;
  std::uint64_t latency_key_;
  Interceptor* interceptor_ = nullptr;
  std::function<void(const Call&)> listener_;
  IntrusiveList<Call> calls_;  ///< Owned.
  std::map<std::uint64_t, Call*> held_;
  std::map<PartitionId, Partition> partitions_;
  std::uint64_t partitions_made_ = 0;
};

}  // namespace revenant::sim
