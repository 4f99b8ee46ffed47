#pragma once

#include "engine/commit/write_target.h"
#include "engine/planner/job_plan.h"
#include "faults/search/trial.h"
#include "scenarios/query/user.h"
#include "sim/storage/store_host.h"

namespace revenant::scenarios {

inline constexpr const char* kWorkerRole = "worker";
inline constexpr const char* kCoordinatorRole = "coordinator";
inline constexpr const char* kClientRole = "client";
inline constexpr const char* kJanitorRole = "janitor";

using SharedPlan = std::shared_ptr<const engine::JobPlan>;

/// The engine's cluster, and the jobs that its user submits.
struct Deployment {
  sim::StoreKind store;
  std::span<const sim::StoredFile> files;
  std::size_t workers;
  const engine::CommitterChoice& committer;
  std::span<const SharedPlan> plans;
  std::vector<std::size_t> steps;  ///< How many of those run side by side in each.
  SharedPlan second_job;           ///< What the fault `second-job` starts, if anything.
};

struct Performance {
  sim::HostId store{};
  sim::HostId cluster_filesystem{};
  Submissions jobs;
};

/// Builds the cluster in the trial's world, and takes it through every phase but the conclusion.
[[nodiscard]] Performance deploy_and_run(faults::Trial& trial, const Deployment& deployment);

}  // namespace revenant::scenarios
