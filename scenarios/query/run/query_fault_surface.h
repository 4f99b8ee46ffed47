#pragma once

#include "faults/inject/fault_surface.h"
#include "scenarios/query/load/query_scenario.h"
#include "scenarios/query/run/user.h"

namespace revenant::scenarios {

/// Where faults can strike a scenario's engine, and which of them it promises to survive.
class QueryFaultSurface {
 public:
  explicit QueryFaultSurface(const QueryScenario& scenario);

  [[nodiscard]] faults::FaultSurface under(const sim::KnobValues& knobs) const;

  /// Whether the job of `plan` must outlive the preemptions that it met.
  [[nodiscard]] bool survives(const engine::JobPlan& plan, const Submissions::NodeLosses& met,
                              const sim::KnobValues& knobs) const;

 private:
  [[nodiscard]] bool survives_a_loss(const engine::JobPlan& plan) const {
    return !fails_fast_ && plan.survives_worker_loss();
  }

  std::shared_ptr<const engine::JobPlan> first_plan_;  ///< All have the same policy.
  std::size_t fewest_nodes_;
  std::int64_t preempted_in_jobs_ = 0;  ///< By the scenario's own steps.
  bool fails_fast_;
  bool has_program_;
  bool uses_hdfs_;  ///< For its tables, or for shuffles, records or staged uploads.
  bool has_streams_ = false;
  std::vector<std::string> jobs_that_outlive_a_loss_;
};

}  // namespace revenant::scenarios
