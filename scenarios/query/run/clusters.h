#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "engine/messages/members.h"
#include "faults/plan/executor.h"
#include "scenarios/query/load/step_events.h"

namespace revenant::scenarios {

/// Adds a host with a local disk.
sim::Host& add_machine(sim::World& world, sim::HostSpec spec);

/// The machines of a run's clusters, and their resource manager's list of members. A node that
/// crashes stays on that list until it fails a health check. Nothing here blocks.
class Clusters final : public faults::ElasticCluster, sim::Pinned {
 public:
  Clusters(sim::World& world, const std::vector<NodeSpec>& first);

  /// From now on each membership is announced, as by `manager`, and `listener` hears of changes.
  void announce_as(sim::HostId manager, std::function<void()> listener);

  /// It stays valid, and follows the changes.
  [[nodiscard]] const engine::SharedMembers& members(ClusterId cluster) const {
    return clusters_.at(sim::raw(cluster)).members;
  }

  /// How many of its nodes were preempted so far.
  [[nodiscard]] std::size_t preempted(ClusterId cluster) const {
    return clusters_.at(sim::raw(cluster)).preempted;
  }

  /// Passes over a node that a fault has removed already, or has left as its cluster's last.
  void apply(const NodeChange& change);

  void switch_off_leavers();

  /// The members of `cluster`, and those that it has suspended.
  [[nodiscard]] std::vector<engine::Node> known_nodes(ClusterId cluster) const;
  [[nodiscard]] bool has_suspended(ClusterId cluster) const {
    return !clusters_.at(sim::raw(cluster)).suspended.empty();
  }

  /// Takes a silent member off the list, unless it is the last, or puts one that answers back on
  /// it.
  void note_health(ClusterId cluster, const engine::Node& node, bool answers);

  /// Faults strike this one unless their point is on a node of another.
  void work_on(ClusterId cluster) { latest_ = cluster; }

  [[nodiscard]] bool can_change(faults::FaultKind kind,
                                const sim::FaultPoint& point) const override;
  void change(faults::FaultKind kind, const sim::FaultPoint& point) override;

 private:
  struct Cluster {
    engine::SharedMembers members;
    std::size_t preempted = 0;
    std::vector<engine::Node> suspended{};
  };

  /// The cluster that a fault at `point` strikes, and the node that would go; null if it has none.
  [[nodiscard]] std::pair<ClusterId, const engine::Node*> aim_of(
      const sim::FaultPoint& point) const;
  void set_members(Cluster& cluster, std::vector<engine::Node> nodes, std::string what);
  void announce(const engine::Members& members, std::string what);

  sim::World& world_;
  std::deque<Cluster> clusters_;
  std::vector<sim::HostId> leavers_;
  ClusterId latest_{};
  model::Epoch epoch_{};
  std::size_t spares_ = 0;
  sim::HostId manager_{};
  std::function<void()> listener_;
};

}  // namespace revenant::scenarios
