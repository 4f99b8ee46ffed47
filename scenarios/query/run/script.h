#pragma once

#include <memory>
#include <vector>

#include "engine/planner/job_plan.h"
#include "scenarios/query/load/step_events.h"

namespace revenant::scenarios {

using SharedPlan = std::shared_ptr<const engine::JobPlan>;

struct Order {
  SharedPlan plan;
  ClusterId cluster{};
  bool is_needed = true;  ///< If it fails, no later step is taken.
};

struct Step {
  StepEvents step_events;
  std::vector<Order> orders;  ///< They run side by side.
};

/// All that the user of a run does.
struct Script {
  std::vector<NodeSpec> nodes;  ///< Of the first cluster, at first.
  std::vector<Step> steps{};
  std::optional<Order> second_job{};  ///< What the fault `second-job` starts.
  bool is_elastic = false;            ///< See `QueryScenario::is_elastic`.
};

}  // namespace revenant::scenarios
