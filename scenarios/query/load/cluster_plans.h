#pragma once

#include <string>
#include <vector>

#include "faults/input/json_value.h"
#include "scenarios/query/load/step_events.h"

namespace revenant::scenarios {

inline constexpr std::int64_t kMostWorkers = 2000;

struct ClusterSize {
  std::size_t workers = 4;
  std::size_t workers_per_node = 1;  ///< The last node may have fewer.

  /// Reads those two keys of `object`. Throws `BadInput`.
  [[nodiscard]] static ClusterSize read(const faults::JsonValue& object);

  /// Named `prefix` and a number from 0.
  [[nodiscard]] std::vector<NodeSpec> nodes(const std::string& prefix) const;
};

/// Which nodes each cluster has, as the steps read so far leave it. What reads throws `BadInput`.
class ClusterPlans {
 public:
  explicit ClusterPlans(const ClusterSize& first);

  [[nodiscard]] static bool is_change(const faults::JsonValue& step);

  /// Reads `start`, `stop`, `join`, `leave` or `preempt`.
  [[nodiscard]] NodeChange read_change(const faults::JsonValue& step);

  /// The running cluster that `step` names under `on`, or the first.
  [[nodiscard]] ClusterId cluster_of(const faults::JsonValue& step) const;

  /// A step of jobs is read. A cluster that stops during it takes no later ones.
  void end_step();

  [[nodiscard]] ClusterSize size_of(ClusterId cluster) const;

  /// The fewest that any running cluster has had.
  [[nodiscard]] std::size_t fewest_nodes() const { return fewest_nodes_; }

 private:
  struct ClusterPlan {
    enum class State : std::uint8_t { running, stopping, stopped };

    std::string name;
    std::string prefix;
    std::size_t workers_per_node = 1;
    std::vector<NodeSpec> nodes;
    std::size_t nodes_named = 0;
    State state = State::running;
  };

  ClusterId add(std::string name, std::string prefix, const ClusterSize& size);
  [[nodiscard]] ClusterId running(const faults::JsonValue& name) const;
  [[nodiscard]] NodeChange read_start(const faults::JsonValue& step);
  [[nodiscard]] NodeChange read_join(const faults::JsonValue& step);
  [[nodiscard]] NodeChange read_departure(const faults::JsonValue& names, NodeChange::Kind kind);
  void count_workers(const faults::JsonValue& cause, std::size_t more);

  std::vector<ClusterPlan> cluster_plans_;
  std::size_t workers_ever_ = 0;
  std::size_t fewest_nodes_ = SIZE_MAX;
};

}  // namespace revenant::scenarios
