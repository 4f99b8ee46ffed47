#pragma once

#include "engine/commit/write_target.h"
#include "engine/planner/job_plan.h"
#include "faults/search/trial.h"
#include "sim/storage/store_host.h"

namespace revenant::scenarios {

inline constexpr const char* kWorkerRole = "worker";
inline constexpr const char* kCoordinatorRole = "coordinator";
inline constexpr const char* kClientRole = "client";
inline constexpr const char* kJanitorRole = "janitor";

/// The engine's cluster, and the jobs that its user submits.
struct Deployment {
  sim::StoreKind store;
  std::span<const sim::StoredFile> files;
  std::size_t workers;
  const engine::CommitterChoice& committer;
  std::span<const std::shared_ptr<const engine::JobPlan>> plans;
};

struct Performance {
  sim::HostId store{};
  std::uint32_t jobs_begun = 0;
  std::uint32_t jobs_succeeded = 0;  ///< As the client was told.
};

/// Builds the cluster in the trial's world, and takes it through every phase but the conclusion.
[[nodiscard]] Performance deploy_and_run(faults::Trial& trial, const Deployment& deployment);

}  // namespace revenant::scenarios
